import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { canRig } from '../../../../project/rigging/auto/rig-parts.ts';
import { IconButton } from '../../../controls/icon.tsx';
import { IS_TOUCH } from '../../controls/touch.ts';
import { type Guide, STEPS, type Step } from './guide.ts';
import './guide.css';

const TITLES: Record<Step, string> = { rig: 'Rig', pose: 'Pose', export: 'Export' };
const [CLICK, BRING] = IS_TOUCH ? ['Tap', 'Import'] : ['Click', 'Drop'];

interface Prompt {
  readonly text: string;
  /** What each button does, by its title. */
  readonly actions: Record<string, () => unknown>;
}

/** What to do next, given the step and how far the project is. */
function promptOf(guide: Guide): Prompt {
  const { studio } = guide;
  const command = (name: string) => (): unknown => studio.commands.find((one) => one.name === name)?.run();
  const step = guide.step.value;
  const importParts = { 'Import parts…': command('Import parts or clips…') };
  const goOn = (): void => guide.finish('rig');
  if (!step) {
    const close = (): void => {
      guide.isOpen.value = false;
    };
    return {
      text: 'That is the whole path. Help has this guide and the manual.',
      actions: { 'Got it': close },
    };
  }
  if (!guide.hasJoints.value)
    return { text: `${BRING} your OBJ parts with their textures, or a model.`, actions: importParts };
  if (step === 'rig' && guide.isRigged.value) {
    return {
      text: `This figure is rigged. ${BRING} your own parts, or go on with it.`,
      actions: { ...importParts, 'Use this one': goOn },
    };
  }
  if (step === 'rig' && canRig(studio.project.value)) {
    return {
      text: 'Have the parts joined, or drag each joint onto its parent.',
      actions: { 'Rig it for me': command('Rig it for me'), Skip: goOn },
    };
  }
  if (step === 'rig')
    return {
      text: `${BRING} more parts to join, or go on with this.`,
      actions: { ...importParts, Skip: goOn },
    };
  if (step === 'export')
    return { text: 'Play it, and save it as a video.', actions: { 'Export a video…': command('Video') } };
  if (studio.mode.value === 'rig')
    return {
      text: 'Poses are made in Animate mode.',
      actions: { 'Start posing': () => studio.setMode('animate') },
    };
  if (studio.clip.value.channels.length === 0)
    return {
      text: 'Key the pose that the dance starts from.',
      actions: { 'Key this pose': command('Key the pose') },
    };
  if (studio.playhead.value === 0) {
    return {
      text: `${CLICK} a later time on the timeline's ruler.`,
      actions: { 'Go to 1 s': () => studio.seek(1) },
    };
  }
  const keying =
    studio.autoKey.value && studio.tool.value !== 'course' ? 'That makes a key.' : 'Then key the pose.';
  return {
    text: `${CLICK} a part and drag a ring to turn it. ${keying}`,
    actions:
      studio.tool.value === 'rotate' && !studio.playing.value ? {} : { 'Use Rotate': command('Rotate') },
  };
}

/** A line under the menus, which covers nothing and never takes the focus. */
export function GuideBar({ guide }: { readonly guide: Guide }): JSX.Element | null {
  // As text, so that playing and posing render nothing here.
  const [text, ...titles] = useComputed(() => {
    if (!guide.isOpen.value) return '';
    const { text, actions } = promptOf(guide);
    return [text, ...Object.keys(actions)].join('\n');
  }).value.split('\n');
  if (!text) return null;
  return (
    <section class="guide" aria-label="Guide">
      <div class="steps">
        {STEPS.map((step, index) => {
          const isDone = guide.done.value.includes(step);
          return (
            <button
              key={step}
              type="button"
              class={isDone ? 'done' : undefined}
              aria-label={`Step ${index + 1}: ${TITLES[step]}${isDone ? ', finished' : ''}`}
              aria-current={guide.step.value === step ? 'step' : undefined}
              onClick={() => guide.choose(step)}
            >
              <b>{isDone ? '✓' : index + 1}</b>
              <span>{TITLES[step]}</span>
            </button>
          );
        })}
      </div>
      <p aria-live="polite">{text}</p>
      <div class="actions">
        {titles.map((title) => (
          <button
            key={title}
            type="button"
            // With the focus, the button would take the Space that is meant to play.
            onMouseDown={(press) => press.preventDefault()}
            onClick={() => promptOf(guide).actions[title]?.()}
          >
            {title}
          </button>
        ))}
      </div>
      <IconButton
        name="close"
        label="Hide the guide"
        onClick={() => {
          guide.isOpen.value = false;
          guide.studio.notices.say('The Help menu brings the guide back.');
        }}
      />
    </section>
  );
}
