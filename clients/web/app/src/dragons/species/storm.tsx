import type { Species } from "../dragon/figure";
import { Local } from "../dragon/joints";
import { discs, type Place, stamp } from "../geometry";
import { BOLT, CLOUD, CLOUD_SHADE, SPARKLE } from "../motifs";
import { Line, Shape, Tint } from "../paint";

const PLUME = "M-3 0C-4-14-8-26-24-34C-6-38 8-22 4 0Z";

/** The wind has combed its tall crest back. */
export const galecrest: Species = {
  girth: 0.84,
  height: 0.94,
  snout: 1.04,
  Crest: ({ coat, growth }) =>
    [-78, -50, -22, 6].map((turn, i) => {
      const place: Place = [-12 + i * 5, -2 - i * 3.5, 0.45 + growth * 0.75, turn];
      return (
        <g key={turn}>
          <Shape d={stamp(PLUME, place)} fill={i % 2 ? coat.glow : coat.trim} />
          <Line d={stamp("M1-4Q0-24-14-32", place)} width={1.2} stroke="#fff" opacity={0.7} />
        </g>
      );
    }),
};

/** Its whole tail is a bolt of lightning. */
export const sparktail: Species = {
  girth: 0.9,
  height: 0.9,
  wingspan: 0.66,
  snout: 0.92,
  Tail: ({ tail, coat, growth }) => (
    <Local at={[...tail.point(0.95, 0), 0.4 + growth * 0.56]}>
      <Shape
        d="M0 10L-42 8L-36-8L-66-10L-50-42L-72-46L-40-112L-47-62L-25-58L-40-28L-16-26L-22-8L0-8Z"
        fill={coat.glow}
      />
      <Line d="M-32 1L-26-18L-53-18L-38-51L-59-53L-49-79" width={3} stroke="#fffbe0" />
      <Tint
        d={stamp(SPARKLE, [-68, -76, 0.6], [-30, -84, 0.45], [-70, -24, 0.4], [-58, 6, 0.45])}
        fill="#f5c020"
      />
    </Local>
  ),
};

/** It rides its own rain cloud, in goggles. */
export const squallrider: Species = {
  girth: 0.95,
  Face: ({ coat }) => (
    <>
      <Line d="M-20-7Q-8-16 18-14" width={3.4} />
      <Shape d={discs([3, -16, 5.4], [15, -16, 4.4])} fill={coat.glow} />
      <Tint d={discs([3, -16, 3.6], [15.3, -16, 2.8])} fill="#8fdcf5" />
      <Tint d={discs([2, -17, 1.2], [14.5, -17, 1])} fill="#fff" />
    </>
  ),
  Mount: ({ growth }) => {
    const clouds: Place[] = [
      [-30, 1, 1.15, 4],
      [36, 0, 1.15, -4],
      [3, 3, 1.35],
    ];
    return (
      <Local at={[102, 181, 0.3 + growth * 0.68]}>
        <Line d="M-40 14L-43 19M-20 16L-22 20M26 16L24 20M48 13L45 19" width={2} stroke="#6fb0f0" />
        <Shape d={stamp(CLOUD, ...clouds)} fill="#eeecfb" />
        <Tint d={stamp(CLOUD_SHADE, ...clouds)} fill="#b9b4e0" />
      </Local>
    );
  },
};

/** Its wings are thunderheads, and it listens with a hare's ears and a third eye. */
export const thunderhush: Species = {
  girth: 0.84,
  height: 0.92,
  snout: 0.86,
  uncanny: true,
  Horn: ({ coat }) => (
    <>
      <Shape d="M-4 5C-16-4-24-18-22-32C-6-28 6-12 5 4Z" fill={coat.skin} />
      <Tint d={stamp(BOLT, [-2, -2, 1, -42])} fill={coat.glow} />
    </>
  ),
  Face: ({ coat }) => (
    <>
      <g stroke-width={1.6}>
        <Shape d="M8-19Q13-14 8-9Q3-14 8-19Z" fill={coat.glow} />
      </g>
      <Tint d={discs([8, -14, 1.3])} fill={coat.ink} />
    </>
  ),
  Wing: ({ coat }) => {
    const clouds: Place[] = [
      [-62, -68, 1.7, -6],
      [-48, -44, 1.6, 6],
      [-22, -20, 1.05, 20],
      [-4, -3, 0.5, 30],
    ];
    return (
      <>
        <Shape d={stamp(BOLT, [-76, -22, 1.6], [-52, 2, 1.4])} fill={coat.glow} />
        {clouds.map((cloud) => (
          <g key={cloud[0]}>
            <Shape d={stamp(CLOUD, cloud)} fill="#a5a0cf" />
            <Tint d={stamp(CLOUD_SHADE, cloud)} fill="#6f68a3" />
            <Line d={stamp("M-12-5Q-10-10-5-8M0-8Q4-12 8-9", cloud)} width={2} stroke={coat.trim} />
          </g>
        ))}
      </>
    );
  },
};
