import { cpus } from 'node:os';
import { setTimeout as wait } from 'node:timers/promises';
import { type Browser, chromium } from 'playwright';
import { findBrowser, SOFTWARE_GPU_FLAGS } from '../../tools/browser.ts';
import { hasDisplay, openDisplay } from '../../tools/display.ts';
import type { GpuName } from '../configurations.ts';
import type { Device } from '../page/probe-device.ts';
import type { Site } from '../site.ts';
import { openTab } from './tab.ts';

export interface Machine extends Device {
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

const FLAGS: Record<GpuName, readonly string[]> = {
  real: REAL_GPU_FLAGS,
  swiftshader: SOFTWARE_GPU_FLAGS,
  llvmpipe: ['--use-angle=gl', '--ignore-gpu-blocklist', '--enable-gpu'],
};

export interface Session {
  readonly gpu: GpuName;
  readonly browser: Browser;
  readonly machine: Machine;
  close(): Promise<void>;
}

/** A browser that draws on this GPU, or undefined if the machine lacks it. Only APIs that name the GPU are used. */
export async function launch(gpu: GpuName, site: Site): Promise<Session | undefined> {
  // Chromium reaches Mesa's OpenGL only with a window.
  const windowed = gpu === 'llvmpipe';
  if (windowed && !(process.platform === 'linux' && hasDisplay())) return undefined;
  const display = windowed ? await openDisplay() : undefined;
  const browser = await chromium.launch({
    executablePath: await findBrowser(),
    args: [...COMMON_FLAGS, ...FLAGS[gpu]],
    headless: !windowed,
    // Playwright would only close the browser, and the run would start another.
    handleSIGTERM: false,
    env: display && { ...display.env, LIBGL_ALWAYS_SOFTWARE: '1' },
  });
  const close = (): Promise<void> => browser.close().finally(display?.close);
  const tab = await openTab(browser, site);
  const unknown: Device = {};
  const probed = tab.call('probeDevice').catch(() => unknown);
  const device = await Promise.race([probed, wait(PROBE_PATIENCE, unknown, { ref: false })]);
  await tab.close();
  const apis = Object.entries(device).filter(
    ([, api]) =>
      api && (gpu === 'real' ? !SOFTWARE.test(api.adapter) : api.adapter.toLowerCase().includes(gpu)),
  );
  if (apis.length === 0) return close().then(() => undefined);
  const machine = {
    ...Object.fromEntries(apis),
    browser: `Chromium ${browser.version()}`,
    processor: `${cpus()[0]?.model.trim()}, ${cpus().length} threads`,
  };
  return { gpu, browser, machine, close };
}
