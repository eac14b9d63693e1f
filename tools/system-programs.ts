import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of `names` on PATH, or else the first of `places` that exists. */
export function findProgram(names: string[], places: string[] = []): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...places].find((path) => existsSync(path));
}

/** The path in an environment variable, if it is set. */
export function chosenProgram(variable: string): string | undefined {
  const path = process.env[variable] || undefined;
  if (path && !existsSync(path)) throw new Error(`${variable} names ${path}, which does not exist.`);
  return path;
}

/** Ubuntu has Debian's files too, but not its browser packages. */
export const isRootOnDebian = (): boolean =>
  process.getuid?.() === 0 &&
  existsSync('/etc/dpkg/origins/debian') &&
  !existsSync('/etc/dpkg/origins/ubuntu');

export function installFromDebian(packages: string[]): void {
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } } as const;
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
}

const isInstalled = (pattern: string): boolean =>
  /^ii /m.test(spawnSync('dpkg-query', ['--list', pattern], { encoding: 'utf8' }).stdout);

/** As root on Debian, installs those of `packages` that are missing. Elsewhere it does nothing. */
export function installMissing(packages: string[], purpose: string): void {
  const missing = isRootOnDebian() ? packages.filter((name) => !isInstalled(name)) : [];
  if (missing.length === 0) return;
  console.log(`Installing ${missing.join(', ')} for ${purpose}.`);
  installFromDebian(missing);
}
