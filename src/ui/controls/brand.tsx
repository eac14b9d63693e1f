import type { JSX } from 'preact';

export function Brand(): JSX.Element {
  return (
    <h1 class="brand">
      <img src={`${import.meta.env.BASE_URL}favicon.svg`} alt="" width={28} height={28} />
      Rigstage
    </h1>
  );
}
