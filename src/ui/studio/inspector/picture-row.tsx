import type { JSX } from 'preact';
import type { Material, Picture } from '../../../index.ts';
import { IconButton } from '../../controls/icon.tsx';
import { Row } from '../fields/row.tsx';
import { choosePicture } from '../files/read-picture.ts';
import type { StudioProps } from './section.tsx';

interface FileRowProps {
  readonly label: string;
  /** Of the file that is chosen, if one is. */
  readonly name: string | undefined;
  readonly prompt?: string;
  readonly onChoose: () => void;
  readonly onRemove: () => void;
}

export function FileRow({ label, name, prompt = 'Choose…', onChoose, onRemove }: FileRowProps): JSX.Element {
  return (
    <Row label={label}>
      <button
        type="button"
        class="wide"
        aria-label={`Choose the ${label.toLowerCase()}`}
        title={name}
        onClick={onChoose}
      >
        <span>{name === undefined ? prompt : name || 'Picture'}</span>
      </button>
      {name !== undefined && (
        <IconButton name="close" label={`Remove the ${label.toLowerCase()}`} onClick={onRemove} />
      )}
    </Row>
  );
}

interface PictureRowProps extends StudioProps {
  readonly label: string;
  readonly picture: Picture | undefined;
  readonly onChange: (picture: Picture | undefined, alpha?: Material['alpha']) => void;
}

export function PictureRow({ studio, label, picture, onChange }: PictureRowProps): JSX.Element {
  return (
    <FileRow
      label={label}
      name={picture?.name}
      onChoose={() => choosePicture(studio, (read) => onChange(read.picture, read.alpha))}
      onRemove={() => onChange(undefined)}
    />
  );
}
