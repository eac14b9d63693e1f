import { createVillager } from '../../../examples/festival/art/villager.ts';
import { addDaylight, FOG, SUN } from '../../../examples/festival/daylight.ts';
import { onGround } from '../../../examples/festival/map.ts';
import { OUTFITS, planFestival } from '../../../examples/festival/people.ts';
import { addScenery, setSail } from '../../../examples/festival/scenery.ts';
import { SKYWARDS } from '../../../examples/festival/views.ts';
import { Villagers } from '../../../examples/festival/villagers.ts';
import { createStage, type Stage } from '../../../src/index.ts';
import { HEIGHT, type View, WIDTH } from '../../layout.ts';
import { dressed } from './dressed.ts';
import { placers } from './placers.ts';
import type { Scene, Setup } from './scene.ts';

/** Clones in the commonest outfit, who walk on the spot where the villagers begin, and are as large as they. It has no sky. */
async function addPlainCrowd(stage: Stage, count: number): Promise<void> {
  stage.setLights({ ambient: '#a3abc4', lights: [SUN] });
  stage.setFog(FOG);
  stage.setBackground(FOG.color);
  const festival = planFestival(count);
  const places = placers(festival).map((placeAt) => placeAt(0));
  await stage.addCrowd(await stage.addModel(dressed(createVillager(), OUTFITS[0])), {
    clip: 'Walk',
    positions: places.flatMap(({ place }) => onGround(place)),
    headings: places.map(({ heading }) => heading),
    scales: festival.people.flatMap(({ scale }) => [scale, scale, scale]),
  });
}

export async function start({ version, backend, count }: Setup): Promise<Scene> {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const stage = await createStage(element, {
    backend,
    shadows: true,
    shading: version === 'plain' ? 'phong' : 'pbr',
    controls: false,
  });
  stage.pause();
  stage.setCamera(SKYWARDS);
  await stage.seek(0);
  const { boats } = await addScenery(stage);
  if (version === 'plain') await addPlainCrowd(stage, count);
  else await Promise.all([Villagers.add(stage, count), setSail(boats), addDaylight(stage)]);
  await stage.settled();

  const draw = ({ camera, time }: View): Promise<void> => {
    stage.setCamera(camera);
    return stage.seek(time);
  };
  return {
    draw,
    async settle(view: View): Promise<void> {
      await draw(view);
      await stage.settled();
    },
    picture: ({ time }, size) => stage.snapshot({ ...size, time }),
    counters: () => stage.stats(),
  };
}
