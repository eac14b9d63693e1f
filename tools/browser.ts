import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { chosenProgram, findProgram, installFromDebian, isRootOnDebian } from './system-programs.ts';

/** Gives WebGPU and WebGL2 from SwiftShader. Without the Vulkan flags, the first frame shown loses the device. */
export const SOFTWARE_GPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];

const SHELL = 'chromium-headless-shell';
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

const installedBrowser = (): string | undefined =>
  findProgram(NAMES, [...USUAL_PLACES, chromium.executablePath()]);

function installBrowser(): void {
  console.log('Found no Chrome or Chromium, so installing Chromium. Set RIGSTAGE_BROWSER to use another.');
  if (isRootOnDebian()) {
    installFromDebian(['chromium']);
  } else {
    const playwright = join(import.meta.dirname, '../node_modules/playwright/cli.js');
    execFileSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  }
}

/** The browser that RIGSTAGE_BROWSER names, or Chrome or Chromium on PATH. Installs Chromium if there is none. */
export async function findBrowser(): Promise<string> {
  const chosen = chosenProgram('RIGSTAGE_BROWSER');
  if (!chosen && !installedBrowser()) installBrowser();
  const found = chosen ?? installedBrowser();
  if (!found)
    throw new Error('Chromium could not be installed. Install it, or set RIGSTAGE_BROWSER to its path.');
  return found;
}

/**
 * For tests: Chromium's headless shell, which has no window to paint, and opens a page in about half the time.
 * As root on Debian, installs it. Elsewhere, without it, the same as `findBrowser`.
 */
export async function findLightBrowser(): Promise<string> {
  const found = (): string | undefined => chosenProgram('RIGSTAGE_BROWSER') ?? findProgram([SHELL]);
  if (!found() && isRootOnDebian()) {
    console.log(`Installing ${SHELL} for the tests. Set RIGSTAGE_BROWSER to use another browser.`);
    installFromDebian([SHELL]);
  }
  return found() ?? findBrowser();
}
