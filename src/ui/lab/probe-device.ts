import { type BackendName, createStage, type Stage } from '../../index.ts';
import { messageOf } from '../../rig/error.ts';
import type { Api, Device } from './device.ts';
import { measureWait } from './method/timing.ts';

async function probeApi(backend: BackendName): Promise<Api> {
  const host = document.body.appendChild(document.createElement('div'));
  host.className = 'probe';
  let stage: Stage | undefined;
  try {
    stage = await createStage(host, { backend, controls: false });
    const empty = stage;
    let hasTimers = false;
    const wait = await measureWait(async () => {
      const profile = await empty.profile();
      hasTimers ||= profile.passes !== undefined;
      return profile;
    });
    return { backend, adapter: stage.adapter, hasTimers, wait };
  } finally {
    stage?.dispose();
    host.remove();
  }
}

/** Starts each back end once, on an empty stage of one pixel. Rejects if neither starts. */
export async function probeDevice(): Promise<Device> {
  const apis: Api[] = [];
  const missing: Device['missing'][number][] = [];
  for (const backend of ['webgpu', 'webgl2'] as const) {
    await probeApi(backend).then(
      (api) => apis.push(api),
      (error) => missing.push({ backend, reason: messageOf(error) }),
    );
  }
  if (apis.length === 0) throw new Error([...new Set(missing.map(({ reason }) => reason))].join(' '));
  const { userAgent, hardwareConcurrency } = navigator;
  return { apis, missing, browser: userAgent, cores: hardwareConcurrency, pixelRatio: devicePixelRatio };
}
