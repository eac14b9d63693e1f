import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

/** Gives WebGPU and WebGL2 from SwiftShader. Without the Vulkan flags, the first frame shown loses the device. */
export const SOFTWARE_GPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

function installedBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

function installBrowser(): void {
  console.log('Found no Chrome or Chromium, so installing Chromium. Set RIGSTAGE_BROWSER to use another.');
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } } as const;
  // Ubuntu has /etc/debian_version too, but no chromium package.
  if (
    process.getuid?.() === 0 &&
    existsSync('/etc/dpkg/origins/debian') &&
    !existsSync('/etc/dpkg/origins/ubuntu')
  ) {
    execFileSync('apt-get', ['update', '-qq'], options);
    execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], options);
  } else {
    const playwright = join(import.meta.dirname, '../node_modules/playwright/cli.js');
    execFileSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], options);
  }
}

/** The browser that RIGSTAGE_BROWSER names, or Chrome or Chromium on PATH. Installs Chromium if there is none. */
export async function findBrowser(): Promise<string> {
  const chosen = process.env.RIGSTAGE_BROWSER;
  if (chosen && !existsSync(chosen))
    throw new Error(`RIGSTAGE_BROWSER names ${chosen}, which does not exist.`);
  if (!chosen && !installedBrowser()) installBrowser();
  const found = chosen || installedBrowser();
  if (!found)
    throw new Error('Chromium could not be installed. Install it, or set RIGSTAGE_BROWSER to its path.');
  return found;
}
