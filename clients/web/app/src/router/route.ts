/** What a row of the table of routes holds, and how an address finds its row. */

import type { ComponentType } from "preact";
import type { IconName } from "../ui/Icon";

export type Params = Record<string, string>;
export type Page = ComponentType<Params>;

export interface Nav {
  label: string;
  icon: IconName;
  /** What the server must list among its features for the link to be shown. */
  needs?: string;
}

export interface RouteOptions {
  /** A link to the page in the header. Only for a pattern with no parameters. */
  nav?: Nav;
  /** Show the page alone, with no header, banners or connection. */
  bare?: boolean;
}

export interface Route extends RouteOptions {
  pattern: string;
  load(): Promise<{ default: Page }>;
}

export interface FoundRoute {
  route: Route;
  params: Params;
}

/** The names of a pattern's parameters: `"id"` for `"/t/:id/replay"`. */
type ParamNames<Pattern extends string> = Pattern extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<Tail>
    : Rest
  : never;

/**
 * In a pattern, `:name` matches one segment and becomes a prop of the page, and a final `*` matches
 * whatever is left. A page that needs a prop which the pattern lacks is a type error.
 */
export function route<Pattern extends string>(
  pattern: Pattern,
  load: () => Promise<{ default: (props: Record<ParamNames<Pattern>, string>) => unknown }>,
  options: RouteOptions = {},
): Route {
  return { pattern, load: load as Route["load"], ...options };
}

const segmentsOf = (path: string) => path.split("/").filter(Boolean);

function decoded(segment: string): string | undefined {
  try {
    return decodeURIComponent(segment);
  } catch {
    return undefined;
  }
}

function paramsOf(pattern: string, path: string): Params | undefined {
  const [wanted, given] = [segmentsOf(pattern), segmentsOf(path)];
  const params: Params = {};
  for (const [index, part] of wanted.entries()) {
    if (part === "*") return params;
    const segment = decoded(given[index] ?? "");
    if (segment && part.startsWith(":")) params[part.slice(1)] = segment;
    else if (segment !== part) return undefined;
  }
  return given.length === wanted.length ? params : undefined;
}

/** The first route that matches a path. */
export function findRoute(routes: readonly Route[], path: string): FoundRoute | undefined {
  for (const route of routes) {
    const params = paramsOf(route.pattern, path);
    if (params) return { route, params };
  }
  return undefined;
}
