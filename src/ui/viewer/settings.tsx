import type { JSX } from 'preact';
import { BACKEND_TITLES } from '../backend-titles.ts';
import { clipTitles } from '../clip-titles.ts';
import { CountField } from '../count-field.tsx';
import { FigureField } from '../figure-field.tsx';
import { Segments } from '../segments.tsx';
import { type Figure, MOST_MEMBERS, type Viewer } from './viewer.ts';

export function Settings({ viewer }: { readonly viewer: Viewer }): JSX.Element {
  const { shown, opened, loading, playback } = viewer;
  const { backend, adapter, fallbackReason } = viewer.device.value;
  const titles = clipTitles(shown.value?.crowd.model.clips ?? []);
  return (
    <>
      <FigureField<Figure>
        opened={opened.value?.name}
        value={(loading.value ?? shown.value)?.figure}
        onChoose={(figure) => viewer.choose(figure)}
        onFiles={viewer.open}
      />
      <div class="field">
        <label class="caption" for="clip">
          Clip
        </label>
        <select
          id="clip"
          disabled={titles.length === 0}
          value={playback.clip}
          onChange={(event) => playback.choose(event.currentTarget.selectedIndex)}
        >
          {(titles.length > 0 ? titles : ['No clips']).map((title, index) => (
            <option key={title} value={index}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <CountField
        count={viewer.count.value}
        most={MOST_MEMBERS}
        onChange={(count) => viewer.setCount(count)}
      />
      <Segments
        label="Back end"
        options={BACKEND_TITLES}
        value={viewer.nextBackend.value ?? backend}
        onChoose={(name) => viewer.setBackend(name)}
      >
        {fallbackReason && (
          <p class="note fallback" role="status">
            Using WebGL2. {fallbackReason}
          </p>
        )}
        <p class="note">Adapter: {adapter}</p>
      </Segments>
    </>
  );
}
