import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../rig/error.ts';
import type { JointMap } from '../../../rig/retarget/match/overrides.ts';
import type { Rig } from '../../../rig/rig.ts';
import { formatCount } from '../../count.ts';
import { Dialog } from '../controls/dialog.tsx';
import { Remarks } from '../controls/remarks.tsx';
import { Choice } from '../fields/choice.tsx';
import { JointTable } from './joint-table.tsx';
import type { MotionImport } from './motion-import.ts';
import { SideBySide } from './side-by-side.tsx';
import './motion.css';

interface MotionDialogProps {
  readonly adding: MotionImport;
  readonly onOpenAlone: (motion: Rig) => void;
}

const METHODS = {
  copied: 'The skeletons are the same, so the keys are unchanged.',
  humanoid: 'Both are humanoids, so joints are matched by their place in the body.',
  matched: 'Joints are matched by name and structure.',
};

/** Shows motion that has been put on the figure beside its source. Only Cancel takes it off again. */
export function MotionDialog({ adding, onOpenAlone }: MotionDialogProps): JSX.Element {
  const { studio, motions, before } = adding;
  const clips = useMemo(
    () => motions.flatMap(({ rig }, motion) => rig.clips.map((clip, index) => ({ clip, motion, index }))),
    [],
  );
  const [chosen, choose] = useState(0);
  const [fault, setFault] = useState<string>();
  const { clip, motion, index } = clips[chosen];
  const { rig, warnings } = motions[motion];
  const fit = adding.fits.value[motion];
  const corrections = adding.correctionsOf(motion);
  const added = adding.fits.value.reduce((count, one) => count + one.clips.length, 0);

  // A correction that is under way when the dialog closes still reaches the project.
  const underWay = useRef<AbortController | undefined>(undefined);
  const correct = (changed: JointMap): void => {
    adding.correct(motion, changed);
    underWay.current?.abort();
    underWay.current = new AbortController();
    const { signal } = underWay.current;
    adding.apply(signal).then(
      () => setFault(undefined),
      (error) => signal.aborted || setFault(messageOf(error)),
    );
  };
  const cancel = (): void => {
    underWay.current?.abort();
    studio.closeDialog();
    adding.revert();
  };
  const keep = (): void => {
    studio.closeDialog();
    studio.playing.value = added > 0;
  };

  return (
    <Dialog title={`Motion on ${before.name}`} class="export poses motion" onClose={keep}>
      <div class="sides">
        <div class="settings">
          {clips.length > 1 && (
            <Choice
              label="Clip to preview"
              options={clips.map((one, i) => [one.clip.name || motions[one.motion].rig.name, i])}
              chosen={chosen}
              onChoose={choose}
            />
          )}
          <SideBySide
            motion={rig}
            figure={before}
            clip={clip}
            result={fit.clips[index]}
            anatomies={fit.anatomies}
          />
        </div>
        <div class="settings">
          <JointTable
            motion={rig}
            figure={before}
            matches={fit.matches}
            corrections={corrections}
            onCorrect={correct}
          />
          <button type="button" disabled={Object.keys(corrections).length === 0} onClick={() => correct({})}>
            Forget the corrections
          </button>
        </div>
      </div>
      <Remarks failure={fault ?? fit.failure} warnings={[...warnings, ...fit.warnings]} />
      <footer>
        <p class="note">
          {added === 1 ? '1 clip is' : `${formatCount(added)} clips are`} added.{' '}
          {fit.method && METHODS[fit.method]}
        </p>
        <button
          type="button"
          onClick={() => {
            cancel();
            onOpenAlone(rig);
          }}
        >
          Open it by itself
        </button>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        <button type="button" class="primary" autofocus onClick={keep}>
          Done
        </button>
      </footer>
    </Dialog>
  );
}
