import type { Model } from '../index.ts';
import { messageOf } from '../rig/error.ts';

export interface Message {
  readonly kind: 'error' | 'warning';
  readonly title: string;
  readonly lines: readonly string[];
}

export function failureMessage(title: string, error: unknown): Message {
  return { kind: 'error', title, lines: [messageOf(error)] };
}

export function warningsMessage({ name, warnings }: Model): Message {
  return { kind: 'warning', title: `${name} opened with warnings`, lines: warnings };
}

export function nameOfFiles(files: readonly File[]): string {
  return files.length === 1 ? files[0].name : `${files.length} files`;
}
