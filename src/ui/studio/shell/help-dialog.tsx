import type { JSX } from 'preact';
import { type Command, MENUS } from '../commands/command.ts';
import { keyTitle, scopeOf } from '../commands/shortcuts.ts';
import { Dialog } from '../controls/dialog.tsx';
import type { Studio } from '../studio.ts';

export const MANUAL = '?view=manual';

const STEPS = {
  Rig: 'Drop your parts on the page, or import them from the File menu. Choose “Rig it for me” in the Rig menu, or drag each joint onto its parent in the list. The Pivot tool moves the point about which a part turns.',
  Pose: 'Switch to Animate, and key the first pose. Choose a later time on the ruler, then turn a part with Rotate, or pull a hand or foot with Reach. Each change becomes a key.',
  Export:
    'Add music if you like, and play the dance. The Export menu saves it as a video, a picture, a glTF file, pose text or C code.',
};

/** A long run of keys, such as the digits, shows its ends. */
function keysTitle(keys: readonly string[]): string {
  const titles = keys.map(keyTitle);
  return titles.length > 4 ? `${titles[0]} … ${titles.at(-1)}` : titles.join('  ');
}

export function HelpDialog({ studio }: { readonly studio: Studio }): JSX.Element {
  const keyed = studio.commands.filter(({ keys }) => keys?.length);
  const headingOf = (command: Command): string => scopeOf(command) ?? command.menu;
  const used = new Set(keyed.map(headingOf));
  const headings = [...new Set([...MENUS, ...used])].filter((heading) => used.has(heading));

  return (
    <Dialog title="Steps and shortcuts" class="help" onClose={studio.closeDialog}>
      <div class="groups">
        <ol class="steps">
          {Object.entries(STEPS).map(([title, text], index) => (
            <li key={title}>
              <strong>
                {index + 1}. {title}
              </strong>
              {text}
            </li>
          ))}
        </ol>
        <a href={MANUAL} target="_blank" rel="noopener">
          Read the manual
        </a>
        <div class="columns">
          {headings.map((heading) => (
            <section key={heading}>
              <h3 class="caption">{heading}</h3>
              {keyed
                .filter((command) => headingOf(command) === heading)
                .map(({ name, keys = [] }) => (
                  <p key={name}>
                    {name}
                    <kbd>{keysTitle(keys)}</kbd>
                  </p>
                ))}
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
