const ring = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const speaker = "M4 9v6h4l5 4V5L8 9z";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  banner: "M3 4h18M6 4v16l6-4 6 4V4",
  bell: "M4 17h16c-2-2-2-4-2-7a6 6 0 0 0-12 0c0 3 0 5-2 7zM10 21h4",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bot: "M5 9h14v11H5zM12 9V4h2M9 13v2M15 13v2M2 13v3M22 13v3",
  calendar: "M4 6h16v15H4zM4 11h16M8 3v5M16 3v5",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  check: "M4 13l5 5L20 6",
  clock: `${ring}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M5 19h14l2-12-5.5 4L12 4l-3.5 7L3 7z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  egg: "M12 3c-4 0-7 7-7 11a7 7 0 0 0 14 0c0-4-3-11-7-11zM5.5 13l3.5 2 3-3 3 3 3.5-2",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  first: "M6 5v14M18 5l-7 7 7 7",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  forward: "M9 5l7 7-7 7",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  home: "M3 12l9-8 9 8M6 10v10h12V10M12 20v-5",
  info: `${ring}M12 11v6M12 7.5v.1`,
  last: "M18 5v14M6 5l7 7-7 7",
  link: "M9 15l6-6M11 6l1.5-1.5a5 5 0 0 1 7 7L18 13M13 18l-1.5 1.5a5 5 0 0 1-7-7L6 11",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  minus: "M5 12h14",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  mute: `${speaker}M17 9.5l5 5M22 9.5l-5 5`,
  offline: `${ring}M6 18L18 6`,
  pause: "M8 5v14M16 5v14",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 20c0-7 14-7 14 0M16 5.5c3 1 3 5 0 6M18.5 15q3.5 1.5 3.5 5",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  shield: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  sound: `${speaker}M16.5 9q2 3 0 6M19.5 6q4 6 0 12`,
  swords: "M4 4l14 14M20 4L6 18M14 19l5-5M5 14l5 5M18 18l2 2M6 18l-2 2",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  tv: "M3 7h18v13H3zM8 3l4 4 4-4",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c0-8 16-8 16 0",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
};

export type IconName = keyof typeof PATHS;

/** An icon in the text's colour and size. Without a `label` it is decoration. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}
