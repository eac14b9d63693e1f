import { MAX_MEMBERS, type Project } from '../../../project/project.ts';
import { SCENES, type SceneName } from '../../../project/scenes.ts';
import { parseCount } from '../../count.ts';
import { openAddresses } from '../files/open-files.ts';
import { lastOpened } from './address.ts';
import type { ProjectSwitcher } from './project-switcher.ts';
import { persistTabSettings } from './tab-settings.ts';

/** The id of the project that was opened last or, if that one is gone, of the one saved last. */
async function lastProject({ store }: ProjectSwitcher): Promise<string | undefined> {
  // A store that cannot be read is reported when there is something to save.
  const entries = (await store.list().catch(() => [])).filter(({ deletedAt }) => deletedAt === undefined);
  const opened = lastOpened();
  return (entries.find(({ id }) => id === opened) ?? entries.at(0))?.id;
}

/** Opens what the address asks for; else the last project; else, on a first visit, the dancing robot. */
async function openAsked(switcher: ProjectSwitcher, query: URLSearchParams): Promise<void> {
  const { studio } = switcher;
  const count = parseCount(query.get('count'), MAX_MEMBERS);
  const asTroupe = (project: Project): Project =>
    count ? { ...project, troupe: { ...project.troupe, count } } : project;
  if (query.has('open')) {
    await openAddresses(switcher, query.getAll('open'));
    if (!switcher.autosave.isUntouched) studio.edit('form a troupe', asTroupe);
    return;
  }

  const asked = query.get('scene');
  const id = query.get('project') ?? (asked || count ? undefined : await lastProject(switcher));
  if (id && (await switcher.reopen(id))) return;

  const isKnown = asked !== null && Object.hasOwn(SCENES, asked);
  if (asked && !isKnown) {
    studio.notices.warn(`There is no scene "${asked}"`, [
      `The scenes are ${Object.keys(SCENES).join(', ')}.`,
    ]);
  }
  const { project, place } = SCENES[isKnown ? (asked as SceneName) : 'robot']();
  await switcher.beginBuiltIn({ project: asTroupe(project), place });
}

export async function openAtStart(switcher: ProjectSwitcher, query: URLSearchParams): Promise<void> {
  const settings = persistTabSettings(switcher.studio);
  await openAsked(switcher, query);
  switcher.studio.applySettings(settings);
}
