import type { Species } from "../dragon/figure";
import { Local } from "../dragon/joints";
import { discs, type Place, stamp } from "../geometry";
import { BOLT, CLOUD, CLOUD_SHADE, SPARKLE } from "../motifs";
import { Line, Shape, Tint } from "../paint";

const PLUME = "M-3 0C-4-14-8-26-24-34C-6-38 8-22 4 0Z";

/** The wind has combed its tall crest back. */
export const galecrest: Species = {
  girth: 0.86,
  snout: 1.04,
  Crest: ({ coat, growth }) =>
    [-78, -50, -22, 6].map((turn, i) => {
      const place: Place = [-12 + i * 5, -2 - i * 3.5, 0.5 + growth * 0.55, turn];
      return (
        <g key={turn}>
          <Shape d={stamp(PLUME, place)} fill={i % 2 ? coat.glow : coat.trim} />
          <Line d={stamp("M1-4Q0-24-14-32", place)} width={1.2} stroke="#fff" opacity={0.7} />
        </g>
      );
    }),
  Ground: ({ growth }) => (
    <Line
      d={stamp("M0 0L22 0C32 0 32-12 24-11M6 7L32 7C41 7 41 17 34 16", [
        104 + growth * 42,
        158,
        growth,
      ])}
      width={2}
      stroke="#a79be0"
    />
  ),
};

/** Its whole tail is a bolt of lightning. */
export const sparktail: Species = {
  girth: 0.9,
  wingspan: 0.66,
  snout: 0.92,
  Tail: ({ tail, coat, growth }) => (
    <Local at={[...tail.point(0.95, 0), 0.2 + growth * 0.76]}>
      <Shape
        d="M0 10L-46 14L-38-8L-68-6L-52-38L-74-40L-44-100L-48-58L-26-56L-42-26L-16-28L-24-4L0-8Z"
        fill={coat.glow}
      />
      <Line d="M-32 4L-26-18L-54-16L-40-47L-60-48L-51-72" width={3} stroke="#fffbe0" />
      <Tint d="M0 10L-46 14L-41 1L-32 4L-30-5L-24-4L0-8Z" fill={coat.skin} />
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
  Ground: ({ growth }) => {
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
  snout: 0.86,
  uncanny: true,
  Horn: ({ coat }) => (
    <>
      <Shape d="M-4 5C-16-4-24-18-22-32C-6-28 6-12 5 4Z" fill={coat.skin} />
      <Tint d={stamp(BOLT, [-2, -2, 1, -42])} fill={coat.glow} />
    </>
  ),
  Face: ({ coat, snout }) => (
    <>
      <g stroke-width={1.6}>
        <Shape d="M8-19Q13-14 8-9Q3-14 8-19Z" fill={coat.glow} />
      </g>
      <Tint d={discs([8, -14, 1.3])} fill={coat.ink} />
      <Line
        d={`M${snout - 8} 11C${snout - 14} 30 ${snout + 6} 26 ${snout} 40M${snout + 1} 10C${snout + 14} 12 ${snout + 4} 24 ${snout + 14} 28`}
        width={1.5}
        stroke="#e8b820"
      />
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
            <Shape d={stamp(CLOUD, cloud)} fill="#7a74a8" />
            <Tint d={stamp(CLOUD_SHADE, cloud)} fill="#514a80" />
            <Line d={stamp("M-12-5Q-10-10-5-8M0-8Q4-12 8-9", cloud)} width={2} stroke={coat.trim} />
          </g>
        ))}
      </>
    );
  },
};
