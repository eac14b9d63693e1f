import type { JSX } from 'preact';
import { OpenButton } from './file-inputs.tsx';
import { Segments } from './segments.tsx';

interface FigureFieldProps<Figure extends string> {
  /** Titles of figures besides the built-in ones. */
  readonly more?: Partial<Record<Figure, string>>;
  /** The name of the model that was opened last. */
  readonly opened: string | undefined;
  readonly value: Figure | undefined;
  readonly onChoose: (figure: Figure) => void;
  readonly onFiles: (files: File[]) => void;
}

export function FigureField<Figure extends string>(props: FigureFieldProps<Figure>): JSX.Element {
  const { more, opened } = props;
  const options = {
    robot: 'Robot',
    dancer: 'Dancer',
    ...more,
    ...(opened !== undefined && { file: opened || 'Model' }),
  };
  return (
    <Segments<Figure>
      label="Figure"
      options={options as Partial<Record<Figure, string>>}
      value={props.value}
      onChoose={props.onChoose}
    >
      <OpenButton onFiles={props.onFiles} />
      <p class="note by-mouse">Or drop a model or a folder anywhere. They stay on your device.</p>
    </Segments>
  );
}
