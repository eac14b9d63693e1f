import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import type { Lab } from '../lab.ts';
import { TOLERANCE } from '../method/difference.ts';
import { formatShare } from '../results/summaries.ts';
import { Terms } from './terms.tsx';

function Still({ image, label }: { readonly image: ImageData; readonly label: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(image, 0, 0), [image]);
  return (
    <canvas
      class="still"
      role="img"
      aria-label={label}
      width={image.width}
      height={image.height}
      ref={canvas}
    />
  );
}

/** The back ends' pictures, the second laid over the first from the wipe to the right. */
export function Wipe({ lab }: { readonly lab: Lab }): JSX.Element | null {
  const [percent, setPercent] = useState(50);
  const images = lab.runner.pictures.value?.images;
  if (!images) return null;
  const titles = lab.device.apis.map(({ backend }) => BACKEND_TITLES[backend]);
  return (
    <div class="wipe" style={{ '--wipe': `${percent}%` }}>
      {titles.map((title, index) => (
        <figure key={title}>
          <Still image={images[index]} label={`The picture from ${title}`} />
          <figcaption class="floating">{title}</figcaption>
        </figure>
      ))}
      {images.length > 1 && (
        <>
          <input
            class="unseen"
            type="range"
            aria-label="Wipe"
            aria-valuetext={`${percent}% ${titles[0]}, ${100 - percent}% ${titles[1]}`}
            value={percent}
            onInput={(event) => setPercent(event.currentTarget.valueAsNumber)}
          />
          <div class="handle" />
        </>
      )}
    </div>
  );
}

export function SplitDetails({ lab }: { readonly lab: Lab }): JSX.Element | null {
  const difference = lab.runner.pictures.value?.difference;
  if (!difference) return null;
  const { share, largest, size } = difference.result;
  const terms = {
    'Pixels differing': formatShare(share),
    'Largest gap': `${largest}/255`,
    Picture: size.join(' × '),
  };
  return (
    <div class="card">
      <h3 class="caption">Difference</h3>
      <Terms class="figures" terms={terms} />
      <Still image={difference.image} label="The pixels that differ" />
      <p class="note">
        Orange marks the pixels in which a channel differs by more than {TOLERANCE}/255.
        {lab.settings.value.detail === 'auto' &&
          ' Each back end draws small members in its own way, unless Detail is Full.'}
      </p>
    </div>
  );
}
