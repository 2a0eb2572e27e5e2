/** Signing this browser in and out. */

import { isOnTheClock } from "../net/games.js";
import { dropIdentity, hasAccount, savedToken, switchIdentity } from "../net/identity.js";
import { Refusal, redeem } from "../net/socket.js";
import { expectResults } from "../news/tracking.js";
import { nameInWords } from "../ui/names.js";
import { askFirst } from "../ui/question.js";
import { belongings } from "./belongings.js";
import { restart } from "./restart.js";

/** @import { Page, Services } from "../router.js" */

/** Someone who signs out is about to leave the computer, whether or not the server answers. */
const PATIENCE_MS = 2000;
const NO_STORAGE = "This browser blocks storage for this site, so it cannot stay signed in.";

/**
 * Makes a function that signs in, and gives false if the user would rather stay the guest they are.
 * The question comes first, because trying a code uses it up, and it is not asked twice.
 * @param {Page} page
 * @param {string} wayBack How the guest can be had back, in a sentence.
 */
export function signInFrom(page, wayBack) {
  const { server, signal } = page;
  let agreed = false;

  /**
   * @param {Parameters<typeof redeem>[0]} proof
   * @param {string} path Where to go afterwards.
   */
  return async (proof, path) => {
    const owned = await belongings(page);
    const name = nameInWords(server.player);
    agreed ||=
      !owned ||
      (await askFirst({
        title: `Leave ${name} behind?`,
        text: `This guest has ${owned}. None of that comes with you. ${wayBack}`,
        yes: "Sign in anyway",
        signal,
      }));
    if (!agreed) return false;
    const { token, player, missed } = await redeem(proof);
    const banned = server.ban !== null && !hasAccount();
    const kept = banned ? "a banned guest" : owned && player.id !== server.player.id ? name : "";
    if (!switchIdentity(token, player, kept)) {
      throw new Refusal({ code: "forbidden", message: NO_STORAGE });
    }
    server.stop();
    expectResults(missed ?? []);
    restart(path);
    return true;
  };
}

/** @param {Pick<Services, "server" | "games">} services */
export async function signOut({ server, games }) {
  const question = {
    title: "Sign out during a game?",
    text: "You have a game on the clock. It goes on, and you may lose it on time.",
    yes: "Sign out anyway",
    danger: true,
  };
  if (games.mine().some(isOnTheClock) && !(await askFirst(question))) return;
  // The other tabs learn of it from storage before the server tells them that they were signed out.
  dropIdentity(savedToken());
  if (server.player.id) {
    await server.ask("sign_out", {}, AbortSignal.timeout(PATIENCE_MS)).catch(() => {});
  }
  server.stop();
  restart("/login", "You are signed out.");
}
