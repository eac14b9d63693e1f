import { effect } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { type Crowd, createStage, type Rig } from '../../../index.ts';
import { latestOnly } from '../../latest-only.ts';
import type { Feature } from '../command.ts';
import type { Studio } from '../studio.ts';

async function startStage(studio: Studio, element: Element): Promise<void> {
  // 'auto' tries WebGPU first, and can say why it had to do without.
  const backend = new URLSearchParams(location.search).get('backend') === 'webgl2' ? 'webgl2' : 'auto';
  const stage = await createStage(element, { backend });
  stage.pause();
  studio.stage.value = stage;
  let crowd: Crowd | undefined;
  const show = latestOnly(async (rig: Rig) => {
    await stage.seek(0);
    const next = await stage.addCrowd(await stage.addModel(rig));
    crowd?.model.dispose();
    crowd = next;
    await stage.seek(studio.playhead.value);
  });
  const seek = latestOnly((time: number) => stage.seek(time));
  effect(() => void show(studio.shownRig.value));
  effect(() => void seek(studio.playhead.value));
}

export function createViewport(studio: Studio, onDeadEnd: (error: unknown) => void): Feature {
  return {
    commands: [],
    View() {
      const view = useRef<HTMLDivElement>(null);
      useEffect(() => void startStage(studio, view.current as Element).catch(onDeadEnd), []);
      return <div ref={view} style="position: absolute; inset: 0" />;
    },
  };
}
