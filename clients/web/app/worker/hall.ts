interface Hall {
  name: string;
  /** A data address. Without one, the logo is the app's own. */
  logo?: string;
}

/** The server adds the operator's choices at the end of the worker's script. */
export const hall = (): Hall => (globalThis as { hall?: Hall }).hall ?? { name: "Wyrmhall" };
