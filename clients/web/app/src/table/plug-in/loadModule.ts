import type { TableModule } from "./interface";

const VERSION = 1;
const PATIENCE_MS = 10_000;

function attach(element: HTMLElement, name: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error(`${name} could not be fetched`));
    document.head.append(element);
  });
}

async function fetched(script: string, styles?: string): Promise<Partial<TableModule>> {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles });
  // A script element reports a syntax error with its line, which `import()` alone does not.
  const tag = Object.assign(document.createElement("script"), { type: "module", src: script });
  await Promise.all([
    attach(tag, "table.js, or a module that it imports,"),
    styles && attach(link, "table.css"),
  ]);
  return import(/* @vite-ignore */ script);
}

/** A plug-in's table, once its styles are in place. Rejects with what its author must mend. */
export async function loadModule(script: string, styles?: string): Promise<TableModule> {
  const late = new Promise<never>((_, reject) => {
    const error = new Error(`the table did not load within ${PATIENCE_MS / 1000} seconds`);
    setTimeout(reject, PATIENCE_MS, error);
  });
  const module = await Promise.race([fetched(script, styles), late]);
  if (module.version !== VERSION) {
    const given = JSON.stringify(module.version);
    throw new Error(`table.js exports version ${given}, and this app knows version ${VERSION}`);
  }
  if (typeof module.mount !== "function") throw new Error("table.js exports no function mount");
  return module as TableModule;
}
