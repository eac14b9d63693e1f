import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { BackendName, Stage, Stats } from '../../../index.ts';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { formatCount } from '../../count.ts';
import { pollStats } from '../../poll-stats.ts';
import { IS_TOUCH } from '../controls/touch.ts';
import type { ProjectSwitcher } from '../storage/project-switcher.ts';
import { StorageWarning } from '../storage/save-status.tsx';
import type { Studio } from '../studio.ts';

const ADVICE = {
  rig: 'Rig: drag a joint onto its parent in the list, then place its pivot. Press ? for the shortcuts.',
  animate:
    'Animate: move the playhead, then pose a joint. Drop a model, music or poses anywhere. Press ? for the shortcuts.',
  course:
    'Course: a pose becomes a key only when you press S. Drop music or poses anywhere. Press ? for the shortcuts.',
};

const TOUCH_ADVICE: typeof ADVICE = {
  rig: 'In the list, drag a joint by its dots onto its parent.',
  animate: 'Tap the ruler, then pose. Pinch the keys to zoom.',
  course: 'A pose becomes a key only when you tap Save pose.',
};

function Device({ studio, stage }: { readonly studio: Studio; readonly stage: Stage }): JSX.Element {
  const [stats, setStats] = useState<Pick<Stats, 'triangles' | 'fps'>>();
  const [, redraw] = useState({});
  useEffect(() => {
    const polling = new AbortController();
    // The studio's clock draws each frame of a paused stage, whose own rate therefore reads 0.
    let last = { frames: Infinity, time: 0 };
    const count = ({ frames, triangles }: Stats): void => {
      const time = performance.now();
      setStats({ triangles, fps: (1000 * (frames - last.frames)) / (time - last.time) });
      last = { frames, time };
    };
    pollStats(stage, count, polling.signal);
    const stop = stage.on('backend', () => redraw({}));
    return () => {
      polling.abort();
      stop();
    };
  }, [stage]);
  const change = (name: BackendName): Promise<void> =>
    stage.setBackend(name).catch((error) => {
      studio.notices.fail(`Could not change to ${BACKEND_TITLES[name]}`, error);
      redraw({});
    });
  return (
    <>
      {stage.fallbackReason && (
        <span class="fallback" title={stage.fallbackReason}>
          Using WebGL2: {stage.fallbackReason}
        </span>
      )}
      {stats && <span>{formatCount(stats.triangles)} triangles</span>}
      {stats && stats.fps > 0 && studio.playing.value && <span>{Math.round(stats.fps)} fps</span>}
      <select
        aria-label="Back end"
        title={stage.adapter}
        value={stage.backend}
        onChange={(event) => change(event.currentTarget.value as BackendName)}
      >
        {Object.entries(BACKEND_TITLES).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </>
  );
}

export function StatusBar({ switcher }: { readonly switcher: ProjectSwitcher }): JSX.Element {
  const { studio } = switcher;
  const stage = studio.stage.value;
  const hint = studio.notices.hint.value;
  const advice = (IS_TOUCH ? TOUCH_ADVICE : ADVICE)[
    studio.tool.value === 'course' ? 'course' : studio.mode.value
  ];
  return (
    <footer class="status-bar">
      <span class="hint">
        <output>{hint}</output>
        {!hint && <span class="advice">{advice}</span>}
      </span>
      <StorageWarning switcher={switcher} />
      {stage && <Device studio={studio} stage={stage} />}
    </footer>
  );
}
