import type { VNode } from "preact";

const ICONS = {
  logo: "M12 3a9 9 0 1 1-9 9M12 12 6 6",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  again: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  back: "M6 6v12M18 6v12l-8-6z",
  on: "M18 6v12M6 6v12l8-6z",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 10l4 4M20 10l-4 4",
  remove: "M7 7l10 10M17 7 7 17",
};

type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick(event: MouseEvent): void }): VNode {
  return (
    <button type="button" class="icon" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
