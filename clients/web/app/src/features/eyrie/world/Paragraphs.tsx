import "./tale.css";

/** Prose of the world. A blank line in a text begins a new paragraph. */
export function Paragraphs({ text }: { text: string | string[] }) {
  const paragraphs = [text].flat().flatMap((each) => each.split("\n\n"));
  return (
    <div class="tale">
      {paragraphs.map((paragraph, at) => (
        <p key={at}>{paragraph}</p>
      ))}
    </div>
  );
}
