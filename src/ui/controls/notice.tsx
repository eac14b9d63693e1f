import type { ComponentChildren, JSX } from 'preact';
import type { Message } from '../message.ts';
import { IconButton } from './icon.tsx';

interface NoticeProps {
  readonly message: Message;
  readonly onDismiss?: () => void;
  readonly children?: ComponentChildren;
}

export function Notice({ message, onDismiss, children }: NoticeProps): JSX.Element {
  return (
    <div class="notice floating" role={message.kind === 'error' ? 'alert' : 'status'}>
      <div>
        <strong>{message.title}</strong>
        {message.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {children}
      </div>
      {onDismiss && <IconButton name="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

export function Busy({ text }: { readonly text: string }): JSX.Element {
  return (
    <p class="busy floating" role="status">
      {text}
    </p>
  );
}
