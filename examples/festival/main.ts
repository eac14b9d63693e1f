import { createStage } from 'rigstage';
import { backend, byId, query, showAndThrow } from '../page.ts';
import { addDaylight } from './daylight.ts';
import { watchGestures } from './gestures.ts';
import { addScenery, setSail } from './scenery.ts';
import { flyTo, SKYWARDS, stayAboveGround, VIEWS } from './views.ts';
import { Villagers } from './villagers.ts';

const COUNT = Number(query.get('count') ?? 20_000);

const view = byId('view');
const stage = await createStage(view, { backend, shadows: true, shading: 'pbr' }).catch(showAndThrow);
stage.pause();
stage.setCamera({ ...SKYWARDS, fov: innerWidth < innerHeight ? 65 : 52 });
const [{ land, town, boats }, villagers] = await Promise.all([
  addScenery(stage),
  Villagers.add(stage, COUNT),
  addDaylight(stage),
]);
const { crowd } = villagers;
await setSail(boats);
await stage.settled(); // From here on, distant people are drawn simply.
stage.setCamera(VIEWS.square);

function select(members: Uint32Array = new Uint32Array()): void {
  villagers.select(members);
  byId('hint').textContent = members.length
    ? `${members.length.toLocaleString('en')} selected. Tap where they should go.`
    : 'Tap someone, or drag a box around many.';
}

watchGestures(view, byId('outline'), {
  isSelecting: () => byId<HTMLInputElement>('select').checked,
  async onRectangle(corners) {
    select((await stage.pickRectangle(corners, { crowds: [crowd] })).get(crowd));
  },
  async onTap(x, y) {
    // A group can be sent into the thick of the crowd, so then a tap goes through people.
    const hit = await stage.pick(x, y, {
      crowds: villagers.selected.length > 1 ? [land, town] : [land, town, crowd],
    });
    if (hit?.crowd === crowd) select(Uint32Array.of(hit.member));
    else if (hit) await villagers.send([hit.point[0], hit.point[2]]);
    else select();
  },
});
addEventListener('keydown', ({ key }) => key === 'Escape' && select());

for (const button of byId('views').querySelectorAll('button'))
  button.addEventListener('click', () => flyTo(stage, VIEWS[button.value]));
byId('cheer').addEventListener('click', () => {
  const [x, , z] = stage.camera.target;
  villagers.cheer([x, z]);
});
byId('reset').addEventListener('click', () => {
  select();
  villagers.reset();
});

const pause = byId<HTMLInputElement>('pause');
const applyPause = (): void => (pause.checked ? stage.pause() : stage.play());
pause.checked = matchMedia('(prefers-reduced-motion: reduce)').matches;
pause.addEventListener('change', applyPause);

stage.on('stats', ({ playing, fps }) => {
  const rate = playing ? ` · ${fps.toFixed(fps < 10 ? 1 : 0)} fps` : '';
  byId('stats').textContent = `${COUNT.toLocaleString('en')} people${rate}`;
  if (playing) byId('fewer').hidden = fps > 15 || COUNT <= 2000;
});
stage.on('frame', () => stayAboveGround(stage));

select();
applyPause();
byId('controls').hidden = false;
Object.assign(window, { stage, crowd }); // To try things in the console.
