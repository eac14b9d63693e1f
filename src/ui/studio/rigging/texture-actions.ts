import type { Material, Mesh, Picture } from '../../../index.ts';
import { setTexture } from '../../../project/rigging/look-edits.ts';
import { areTexturesFlipped, setTexturesFlipped } from '../../../project/rigging/textures/flip-textures.ts';
import { probesOf } from '../../../project/rigging/textures/upside-down.ts';
import { runFileJob } from '../files/run-file-job.ts';
import type { Studio } from '../studio.ts';

const SUGGESTION = 'The textures look upside down';

export function flipTextures(studio: Studio, isFlipped: boolean): void {
  studio.notices.dismiss(SUGGESTION);
  studio.edit('flip the textures', (project) => setTexturesFlipped(project, isFlipped));
}

/** Offers the flip if the pictures would suit their meshes better that way. */
export async function suggestFlip(studio: Studio): Promise<void> {
  const [project, opened] = [studio.project.peek(), studio.opened.peek()];
  const probes = probesOf(project);
  if (probes.length === 0 || areTexturesFlipped(project)) return;
  // A picture that cannot be decoded is reported where it is drawn.
  const isWrong = await runFileJob('upsideDown', probes, new AbortController().signal, () => {}).catch(
    () => false,
  );
  if (!isWrong || studio.opened.peek() !== opened || areTexturesFlipped(studio.project.peek())) return;
  studio.notices.show({
    kind: 'warning',
    title: SUGGESTION,
    lines: ['The figure fits them better the other way up.'],
    action: { name: 'Flip the textures', run: () => flipTextures(studio, true) },
  });
  studio.notices.tieTo(SUGGESTION, () => studio.opened.value);
}

/** The new picture lies the same way up as the figure's others. */
export function giveTexture(
  studio: Studio,
  parts: readonly number[],
  picture: Picture,
  alpha?: Material['alpha'],
): void {
  const before = studio.project.peek();
  studio.edit('set the texture', (project) => {
    const textured = setTexture(project, parts, picture, alpha);
    return areTexturesFlipped(project) ? setTexturesFlipped(textured, true) : textured;
  });
  // Only a mesh from a file has uvs that were laid out for a picture.
  const isUnwrapped = ({ name, uvs }: Mesh): boolean => Boolean(name && uvs?.length);
  if (parts.some((part) => isUnwrapped(before.parts[part].mesh))) void suggestFlip(studio);
}
