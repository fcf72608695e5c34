import type { ArtifactCard, Goods } from "wyrmhall-client";
import { ArtifactArt, GoodsArt } from "../../dragons";
import "./found.css";

interface Props {
  goods?: readonly Goods[];
  artifact?: ArtifactCard;
  label?: string;
}

/** Things that were just found, or that someone keeps, as a row of tokens. Nothing if it is empty. */
export function Found({ goods = [], artifact, label = "Found" }: Props) {
  if (!goods.length && !artifact) return null;
  return (
    <ul class="found" aria-label={label}>
      {goods.map(({ id, name, count }, place) => (
        <li key={id} style={{ "--place": place }}>
          <span class="found-art">
            <GoodsArt id={id} />
          </span>
          <span>
            {name} <strong>×{count}</strong>
          </span>
        </li>
      ))}
      {artifact && (
        <li class="found-artifact" style={{ "--place": goods.length }}>
          <span class="found-art">
            <ArtifactArt id={artifact.id} />
          </span>
          <span>
            <strong>{artifact.name}</strong>
            <br />
            {artifact.gain} {artifact.price}
          </span>
        </li>
      )}
    </ul>
  );
}
