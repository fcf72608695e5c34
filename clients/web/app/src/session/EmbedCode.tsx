import { EMBED_PREFIX } from "../router/embedded";
import { Copyable } from "../ui/Copyable";
import { hallAddress, server } from "./client";

const quoted = (text: string) => `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;

/** The HTML that shows one of the hall's pages in another site, if the hall allows any site that. */
export function EmbedCode({ page, title }: { page: string; title: string }) {
  if (!server.value?.embeddable) return null;
  const src = hallAddress().replace(/\/$/, "") + EMBED_PREFIX + page;
  const size = 'width="100%" height="640" style="border: 0"';
  return (
    <>
      <Copyable
        label="Embed code"
        text={`<iframe src=${quoted(src)} title=${quoted(title)} ${size}></iframe>`}
      />
      <p class="help">It works on the sites that this hall allows.</p>
    </>
  );
}
