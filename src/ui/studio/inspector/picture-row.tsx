import type { JSX } from 'preact';
import type { Material, Picture } from '../../../index.ts';
import { IconButton } from '../../controls/icon.tsx';
import { Row } from '../fields/row.tsx';
import { choosePicture } from '../files/read-picture.ts';
import type { StudioProps } from './section.tsx';

interface PictureRowProps extends StudioProps {
  readonly label: string;
  readonly picture: Picture | undefined;
  readonly onChange: (picture: Picture | undefined, alpha?: Material['alpha']) => void;
}

export function PictureRow({ studio, label, picture, onChange }: PictureRowProps): JSX.Element {
  return (
    <Row label={label}>
      <button
        type="button"
        class="wide"
        aria-label={`Choose the ${label.toLowerCase()}`}
        title={picture?.name}
        onClick={() => choosePicture(studio, (read) => onChange(read.picture, read.alpha))}
      >
        <span>{picture ? picture.name || 'Picture' : 'Choose…'}</span>
      </button>
      {picture && (
        <IconButton
          name="close"
          label={`Remove the ${label.toLowerCase()}`}
          onClick={() => onChange(undefined)}
        />
      )}
    </Row>
  );
}
