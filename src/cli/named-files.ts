import { formatByName } from '../formats/files/detect-format.ts';
import { isForeignModel } from '../formats/files/unread-files.ts';
import { COMPANION } from './find-link.ts';
import { isFile } from './list-folder.ts';
import { detectFormatAt } from './open-file.ts';

/**
 * A folder may hold anything, but a file that was named is meant to be used. Returns whether pose text is among those,
 * and which of them `readModel` will pass over without a word.
 */
export async function surveyNamed(
  inputs: readonly string[],
): Promise<{ hasPoses: boolean; unread: string[] }> {
  const survey = { hasPoses: false, unread: [] as string[] };
  for (const input of inputs) {
    if (COMPANION.test(input) || formatByName(input) || isForeignModel(input) || !(await isFile(input)))
      continue;
    const format = await detectFormatAt(input);
    if (format === 'poses') survey.hasPoses = true;
    else if (!format || format === 'zip') survey.unread.push(input);
  }
  return survey;
}
