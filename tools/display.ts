// Firefox and WebKitGTK have WebGL2 only with a window, so they need a display.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { findProgram } from './system-programs.ts';

const findXvfb = (): string | undefined => (process.platform === 'linux' ? findProgram(['Xvfb']) : undefined);

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY || findXvfb());

export interface Display {
  /** The environment for a browser that is to use it. */
  readonly env: NodeJS.ProcessEnv;
  /** Ends a display that was started for the browser, and with it the browser. */
  close(): void;
}

/** Where there is Xvfb, a new display, which ends when its last client leaves. Elsewhere, the user's own. */
export async function openDisplay(): Promise<Display> {
  const xvfb = findXvfb();
  if (!xvfb) return { env: process.env, close() {} };
  const server = spawn(xvfb, ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-terminate', '5'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await once(server.stdout, 'data');
  const env = {
    XDG_RUNTIME_DIR: tmpdir(),
    ...process.env,
    DISPLAY: `:${Number(number)}`,
    MOZ_ENABLE_WAYLAND: '0',
    GDK_BACKEND: 'x11',
  };
  return { env, close: () => server.kill() };
}
