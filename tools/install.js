// Installs the project's packages unless they already match the lock file. It runs before any of them exist.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

function readJson(...names) {
  const path = join(root, ...names);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

function isInstalled([folder, { version, optional }]) {
  const installed = readJson(folder, 'package.json');
  // Optional packages are mostly binaries for other systems.
  return installed ? installed.version === version : optional;
}

const locked = Object.entries(readJson('package-lock.json').packages).filter(([folder]) => folder !== '');
if (!locked.every(isInstalled)) {
  console.error('Installing the packages that Rigstage is built with.');
  // Without scripts, because `prepare` would build the library. The shell finds npm.cmd on Windows.
  const command = 'npm ci --include=dev --ignore-scripts --no-dry-run --no-audit --no-fund --loglevel=error';
  // Its report goes to stderr, so that `npm pack --json` stays JSON.
  process.exitCode = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}
