import type { ComponentChildren } from "preact";
import type { ServedFile } from "wyrmhall-client";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { saveFile } from "../../ui/saveFile";

interface Props {
  file: ServedFile;
  name: string;
  inDialog?: boolean;
  children: ComponentChildren;
}

/** It is no link, since a hall with a closed API needs the token. */
export function Download({ file, name, inDialog, children }: Props) {
  const save = async () => saveFile(name, await file.download());
  return (
    <RequestButton class={inDialog ? undefined : "small"} inDialog={inDialog} action={save}>
      <Icon name="download" /> {children}
    </RequestButton>
  );
}
