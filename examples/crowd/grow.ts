import type { Crowd, Stage } from 'rigstage';
import { byId } from '../page.ts';

/** Milliseconds. Ten times as many members could hold such a GPU until the browser resets it. */
const TOO_SLOW = 2000;

/** Grows a small crowd tenfold at a time, for as long as the device copes, and offers fewer where it struggles. */
export async function grow(stage: Stage, crowd: Crowd, count: number): Promise<void> {
  let limit = count;
  stage.on('stats', ({ members, playing, fps }) => {
    const rate = playing ? ` · ${fps.toFixed(fps < 10 ? 1 : 0)} fps` : '';
    byId('stats').textContent = `${members.toLocaleString('en')} robots${rate}`;
    if (playing) byId('slow').hidden = fps > 15 && limit === count;
  });
  byId('fewer').addEventListener('click', () => {
    limit = Math.ceil(crowd.count / 2);
    crowd.setCount(limit);
  });
  byId('all').addEventListener('click', () => crowd.setCount(count));

  await stage.settled(); // From here on, distant members are drawn simply.
  while ((await stage.profile()).frameTime < TOO_SLOW && crowd.count < limit) {
    await crowd.setCount(Math.min(10 * crowd.count, limit));
  }
}
