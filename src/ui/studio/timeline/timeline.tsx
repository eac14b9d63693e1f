import type { Feature } from '../command.ts';
import type { Studio } from '../studio.ts';

export function createTimeline(studio: Studio): Feature {
  return {
    commands: [{ name: 'Key the pose', menu: 'Animate', keys: ['k'], run: () => studio.keyPose() }],
    View: () => (
      <input
        type="range"
        aria-label="Playhead"
        step="any"
        max={studio.clip.value.duration}
        value={studio.playhead.value}
        onInput={(event) => studio.seek(event.currentTarget.valueAsNumber)}
      />
    ),
  };
}
