import { baseName } from '../../../formats/files/paths.ts';
import type { Studio } from '../studio.ts';
import { runFileJob } from './run-file-job.ts';

/** Lights the project by a Radiance picture, under PBR. The first one also shows behind the figure. */
export async function openEnvironment(studio: Studio, file: File): Promise<void> {
  const name = baseName(file.name);
  const bytes = await studio.notices.run(
    { busy: `Opening ${name}…`, failed: `Could not open ${name}` },
    (...watch) => runFileJob('environment', file, ...watch),
  );
  if (!bytes) return;
  studio.edit('set the environment', (project) => {
    const { rendering } = project;
    const showsEnvironment = rendering.showsEnvironment || !rendering.environment;
    return {
      ...project,
      rendering: { ...rendering, shading: 'pbr', environment: { name, bytes }, showsEnvironment },
    };
  });
}
