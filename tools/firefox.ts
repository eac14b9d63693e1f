import { type Browser, launch } from 'puppeteer-core';
import { openDisplay } from './display.ts';
import { chosenProgram, findProgram, installMissing } from './system-programs.ts';

/** On Linux, Firefox has WebGPU only with these. */
export const WEBGPU_PREFERENCES = { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true };

/** The browser, a screen for it, Mesa's software Vulkan and OpenGL, and the video encoders, in any release. */
const DEBIAN_PACKAGES = [
  'firefox-esr',
  'xvfb',
  'mesa-vulkan-drivers',
  'libegl1',
  'libgl1-mesa-dri',
  'libavcodec[0-9][0-9]',
];
const USUAL_PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];

/** The Firefox that RIGSTAGE_FIREFOX names, or an installed one. As root on Debian, first installs what is missing. */
export function findFirefox(): string | undefined {
  const chosen = chosenProgram('RIGSTAGE_FIREFOX');
  if (chosen) return chosen;
  installMissing(DEBIAN_PACKAGES, 'the tests in Firefox');
  return findProgram(['firefox-esr', 'firefox', 'firefox.exe'], USUAL_PLACES);
}

/** Headless, Firefox on Linux has no WebGL2. So it gets a window, on a virtual screen where there is Xvfb. */
export async function launchFirefox(executablePath: string, preferences = {}): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath,
    headless: false,
    extraPrefsFirefox: preferences,
    env: (await openDisplay()).env,
  });
}
