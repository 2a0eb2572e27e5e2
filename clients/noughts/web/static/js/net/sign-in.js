/** Whether a connection has a player, and the `hello` that gets it one. */

import { isInherited } from "../saved.js";
import { dropIdentity, hasAccount, savedToken, saveIdentity } from "./identity.js";
import { Refusal } from "./socket.js";

/** @typedef {{type: "hello" | "ping", token?: string}} Greeting */

const REVOKED = "This browser has been signed out, from another device or by a new password.";
const UNKNOWN = `${REVOKED} Or the account may have been deleted.`;

export class SignIn {
  /** The token of the page's player, or the one that is being tried. */
  token = "";
  /** @type {string | null} The server's words, while it refuses the token for a ban. */
  ban = null;
  /** @type {Greeting | null} Sent, and not yet answered. */
  pending = null;
  /** @type {{promise: Promise<void>, resolve(): void, reject(why: Refusal): void} | null} */
  wanted = null;

  /** Resolves once there is a player, who may be a new guest. */
  want() {
    this.wanted ??= Promise.withResolvers();
    return this.wanted.promise;
  }

  /** What to say next. Without a token, a guest is made only if one is wanted. */
  greeting() {
    this.token = savedToken();
    const { token } = this;
    this.pending = token ? { type: "hello", token } : { type: this.wanted ? "hello" : "ping" };
    return this.pending;
  }

  /** Whether another tab has saved another token, or none, since this one was read. */
  isOutdated() {
    return this.token !== savedToken();
  }

  /** @param {Replies["hello"]} reply */
  accepted({ token, player }) {
    this.token = token;
    this.ban = null;
    saveIdentity(token, player);
    this.wanted?.resolve();
    this.wanted = null;
  }

  /** @param {{code: string, message: string}} error */
  refused(error) {
    this.wanted?.reject(new Refusal(error));
    this.wanted = null;
  }

  /**
   * A banned token is kept, because it works again once the ban is lifted.
   * @param {Events["signed_out"]} event
   */
  ended({ cause, text }) {
    if (cause !== "banned") dropIdentity(this.token, cause === "revoked" ? REVOKED : text);
  }

  /** Drops a token that the server does not know. Gives whether a guest of this site has gone. */
  disowned() {
    // One from the root of the host may simply be another site's.
    const [own, account] = [!isInherited("token"), hasAccount()];
    this.ban = null;
    dropIdentity(this.token, own && account ? UNKNOWN : "");
    return own && !account;
  }
}
