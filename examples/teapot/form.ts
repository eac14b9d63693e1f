import type { Rgb, Vec3 } from 'rigstage';
import { byId } from '../page.ts';
import type { Matrix } from './transforms.ts';

export const form = byId<HTMLFormElement>('controls');

export const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

export function readVector(name: string): Vec3 {
  const [x, y, z] = new FormData(form).getAll(name).map(Number);
  return [x, y, z];
}

export function readColor(name: string): Rgb {
  const hex = Number.parseInt(field(name).value.slice(1), 16);
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

export const brief = (value: number): string => String(Number(value.toFixed(2)));

export function showSliderValues(): void {
  for (const slider of form.querySelectorAll<HTMLInputElement>('[type=range]')) {
    slider.nextElementSibling?.replaceChildren(brief(slider.valueAsNumber));
  }
}

export function showMatrix(table: HTMLTableElement, name: string, matrix: Matrix): void {
  table.replaceChildren();
  table.createCaption().textContent = name;
  for (const values of matrix) {
    const row = table.insertRow();
    for (const value of values) row.insertCell().textContent = brief(value);
  }
}
