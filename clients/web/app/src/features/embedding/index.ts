export { EMBEDDED_ROUTES } from "./pages";
export { viewer } from "./signIn";
export { startEmbedding } from "./start";
