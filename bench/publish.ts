import { readFile, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
export const OUT = join(ROOT, 'bench/out');
const MARKED = /(<!-- bench:start -->).*(<!-- bench:end -->)/s;

/** The page with the report between its two marks, or undefined if it lacks them. */
export function withReport(page: string, report: string): string | undefined {
  return MARKED.test(page)
    ? page.replace(MARKED, (_, start, end) => `${start}\n\n${report}\n\n${end}`)
    : undefined;
}

/** Writes a run to bench/out as JSON, and says where. */
export async function saveRun<Run extends { readonly date: string }>(name: string, run: Run): Promise<void> {
  const json = join(OUT, `${name}-${run.date.slice(0, 19).replaceAll(':', '-')}.json`);
  await writeFile(json, JSON.stringify(run, null, 1));
  console.log(`Every measurement is in ${relative('', json)}.`);
}

/** Prints a report, and saves its run. With `updatesDocs`, the report also goes into `docs/PAGE.md`. */
export async function publish(
  page: string,
  run: { readonly date: string },
  report: string,
  updatesDocs: boolean,
): Promise<void> {
  console.log(`\n${report}\n`);
  await saveRun(basename(page), run);
  if (updatesDocs) await updateDocs(page, report);
}

/** Puts a report into `docs/PAGE.md`. */
export async function updateDocs(page: string, report: string): Promise<void> {
  const docs = join(ROOT, 'docs', `${page}.md`);
  const updated = withReport(await readFile(docs, 'utf8'), report);
  if (!updated) throw new Error(`${relative('', docs)} has no bench:start and bench:end marks.`);
  await writeFile(docs, updated);
}
