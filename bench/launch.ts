import { cpus } from 'node:os';
import { setTimeout as wait } from 'node:timers/promises';
import { type Browser, chromium } from 'playwright';
import { findBrowser, SOFTWARE_GPU_FLAGS } from '../tools/browser.ts';
import type { Device } from './page/probe-device.ts';
import type { Site } from './site.ts';
import { openTab } from './tab.ts';

export interface Machine extends Device {
  readonly software: boolean;
  readonly browser: string;
  readonly processor: string;
}

/** The watchdog would end a frame that takes many seconds, and memory is otherwise measured only at leisure. */
const COMMON_FLAGS = ['--disable-gpu-watchdog', '--enable-blink-features=ForceEagerMeasureMemory'];
const REAL_GPU_FLAGS = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  '--enable-unsafe-webgpu',
  '--force-high-performance-gpu',
  ...(process.platform === 'linux'
    ? ['--enable-features=Vulkan', '--use-angle=vulkan', '--disable-vulkan-surface']
    : []),
];
/** Milliseconds. With Mesa's software Vulkan installed, the flags for a real GPU give a device that never answers. */
const PROBE_PATIENCE = 15_000;
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|software|basic render/i;

async function launchWith(
  flags: readonly string[],
  site: Site,
): Promise<{ browser: Browser; machine: Machine }> {
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    args: [...COMMON_FLAGS, ...flags],
  });
  const tab = await openTab(browser, site);
  const unknown: Device = {};
  const probed = tab.call('probeDevice').catch(() => unknown);
  const device = await Promise.race([probed, wait(PROBE_PATIENCE, unknown, { ref: false })]);
  await tab.close();
  const machine = {
    ...device,
    software: [device.webgpu, device.webgl2].some((api) => !api || SOFTWARE.test(api.adapter)),
    browser: `Chromium ${browser.version()}`,
    processor: `${cpus()[0]?.model.trim()}, ${cpus().length} threads`,
  };
  return { browser, machine };
}

/** A browser on the real GPU if that offers both APIs, and on SwiftShader otherwise. */
export async function launch(site: Site): Promise<{ browser: Browser; machine: Machine }> {
  const real = await launchWith(REAL_GPU_FLAGS, site);
  if (!real.machine.software) return real;
  await real.browser.close();
  return launchWith(SOFTWARE_GPU_FLAGS, site);
}
