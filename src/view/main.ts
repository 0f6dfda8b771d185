// One script is both the page and its workers, so that a single file holds it once.

import { startPage } from "./page.ts";
import { answerCalls } from "./worker/answer.ts";

if (typeof document === "undefined") answerCalls();
else startPage();
