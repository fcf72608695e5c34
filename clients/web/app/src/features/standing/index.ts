export { AnswerAhead } from "./AnswerAhead";
export { PassAhead } from "./PassAhead";
