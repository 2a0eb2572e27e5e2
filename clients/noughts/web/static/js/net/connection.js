/** The link to the server. It signs in, reconnects, and sends again what is safe to repeat. */

import { saveIdentity } from "./identity.js";
import { needsPlayer, Requests } from "./requests.js";
import { Retry } from "./retry.js";
import { SignIn } from "./sign-in.js";
import { openSocket } from "./socket.js";

/** What a connection itself emits. A newer server's event of the same name must not pass for it. */
const OWN_EVENTS = new Set([
  "online",
  "offline",
  "player",
  "signed_in",
  "ban",
  "expired",
  "replaced",
]);

export class Connection {
  /** @type {Player} Its id is empty while the visitor only looks. Once set, the id never changes. */
  player = { id: "", name: "", kind: "human", registered: false };
  /** False until the server has answered, and from when the link closes or is found to be silent. */
  online = false;
  #events = new EventTarget();
  #requests = new Requests();
  /** @type {ReturnType<typeof openSocket> | null} */
  #socket = null;
  #retry = new Retry(() => this.open());
  #signIn = new SignIn();
  #stopped = false;
  /** Whether it has been online with no player. */
  #hasLooked = false;
  /** @type {string | null} Why the server last refused to sign us in. */
  #reason = null;

  /** The server's words, while it refuses this browser's token for a ban. */
  get ban() {
    return this.#signIn.ban;
  }

  /** Connects for the first time. From then on the connection renews itself. */
  open() {
    if (this.#stopped) return;
    if (this.player.id && this.#signIn.isOutdated()) return this.#replace();
    this.#socket = openSocket(
      this.#signIn.greeting(),
      (message) => this.#received(message),
      (silent) => this.#closed(silent),
    );
  }

  /** Closes for good, because the page is about to be loaded again. */
  stop() {
    this.#stopped = true;
    this.#socket?.close();
  }

  /** Cuts short the wait between two tries, if there is one. */
  retryNow() {
    if (!this.#socket) this.#retry.now();
  }

  /** @param {boolean} urgent Whether a clock runs, so that a lost link must be replaced quickly. */
  setUrgent(urgent) {
    this.#retry.urgent = urgent;
    if (this.online) this.#socket?.setAlert(urgent);
  }

  /** Follows a token that another tab has saved or dropped, and tries a banned one again. */
  checkIdentity() {
    const outdated = this.#signIn.isOutdated();
    if (outdated && (this.player.id || this.ban !== null)) this.#replace();
    else if (outdated || this.ban !== null) this.#greet();
  }

  /** Resolves once there is a player. A visitor who has none becomes a guest. */
  identify() {
    if (this.player.id) return Promise.resolve();
    const wanted = this.#signIn.want();
    this.#greet();
    return wanted;
  }

  /**
   * Sends a command, now or once connected, and resolves with its `ok`. If the command needs a
   * player, one is made first.
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} [fields]
   * @param {AbortSignal} [signal] Gives up on the command.
   * @returns {Promise<Replies[T]>}
   */
  ask(type, fields, signal) {
    const send = () => this.#requests.add(type, fields, signal);
    return this.player.id || !needsPlayer(type) ? send() : this.identify().then(send);
  }

  /**
   * Cancels something that would end with the connection anyway, so it needs no reply.
   * @param {string} type
   * @param {object} [fields]
   */
  tell(type, fields) {
    const send = () => this.online && this.#socket?.send({ ...fields, type });
    if (this.player.id || !needsPlayer(type)) send();
    // It must not overtake the command that it cancels.
    else this.#signIn.wanted?.promise.then(send, () => {});
  }

  /**
   * Subscribes now and after each reconnect, until `signal` aborts.
   * @template {"watch" | "watch_lobby" | "watch_tv" | "watch_activity"} T
   * @param {T} type
   * @param {object} fields
   * @param {AbortSignal} signal
   * @param {(error: unknown) => void} lost Told if the subscription cannot be renewed.
   */
  async subscribe(type, fields, signal, lost) {
    signal.addEventListener("abort", () => this.tell(`un${type}`, fields));
    const reply = await this.ask(type, fields, signal);
    this.on("online", () => this.ask(type, fields, signal).catch(lost), signal);
    return reply;
  }

  /**
   * @template {keyof ConnectionEvents} T
   * @param {T} type
   * @param {(event: ConnectionEvents[T]) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    const unwrap = (/** @type {any} */ event) => listener(event.detail);
    this.#events.addEventListener(type, unwrap, { signal });
  }

  /** @param {string} name */
  async rename(name) {
    this.#become((await this.ask("rename", { name })).player);
  }

  /**
   * @param {string} name
   * @param {string} password
   */
  async register(name, password) {
    this.#become((await this.ask("register", { name, password })).player);
  }

  /** @param {Player} player */
  #become(player) {
    this.player = player;
    if (!this.#signIn.isOutdated()) saveIdentity(this.#signIn.token, player);
    this.#emit("player", player);
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {any} message */
  #received(message) {
    const { type, id } = message;
    if (type !== "ok" && type !== "error") this.#passOn(message);
    else if (id === 0) this.#greeted(message);
    else this.#requests.answer(message);
  }

  /** @param {any} event */
  #passOn(event) {
    if (event.type === "game" && !isReadableGame(event)) {
      console.warn("Skipped a game event that cannot be read.");
    } else if (event.type === "renamed") {
      if (event.player?.id === this.player.id) this.#become(event.player);
    } else if (event.type === "signed_out") {
      this.#signIn.ended(event);
      this.#replace();
    } else if (!OWN_EVENTS.has(event.type)) {
      this.#emit(event.type, { ...event, received: performance.now() });
    }
  }

  /** Says `hello` on a socket that is open with no player. */
  #greet() {
    if (this.online && !this.#signIn.pending) this.#sendGreeting();
  }

  #sendGreeting() {
    this.#socket?.send({ ...this.#signIn.greeting(), id: 0 });
  }

  /** @param {any} reply */
  #greeted(reply) {
    const signIn = this.#signIn;
    const greeting = signIn.pending;
    signIn.pending = null;
    // Another tab has changed the token meanwhile, and all of them should be one player.
    if (signIn.isOutdated()) this.#socket?.close();
    else if (reply.type === "error") this.#refused(reply);
    else if (greeting?.type === "hello") this.#signedIn(reply);
    else if (signIn.wanted) this.#sendGreeting();
    else this.#goOnline();
  }

  /** @param {Replies["hello"]} reply */
  #signedIn(reply) {
    const { games, missed = [] } = reply;
    // The page has been drawn for a watcher, who turns out to have a seat: a ban was lifted, say.
    const isOutdated = this.#hasLooked && !this.player.id && !this.#signIn.wanted && games.length;
    this.#signIn.accepted(reply);
    this.#become(reply.player);
    if (isOutdated) return this.#replace();
    this.#goOnline(games);
    this.#emit("signed_in", { games, missed });
  }

  /** @param {{code: string, message: string}} error */
  #refused(error) {
    const signIn = this.#signIn;
    const unknown = signIn.token && ["bad_token", "bad_message"].includes(error.code);
    const banned = signIn.token && error.code === "forbidden";
    if (unknown && signIn.disowned()) this.#emit("expired", {});
    if (banned) signIn.ban = error.message;

    if ((unknown || banned) && this.player.id) this.#replace();
    else if (unknown) this.#sendGreeting();
    else if (signIn.token && this.ban === null) {
      this.#reason = error.message;
      this.#socket?.close();
    } else {
      signIn.refused(error);
      this.#emit("ban", {});
      this.#goOnline();
    }
  }

  /** @param {readonly string[]} games */
  #goOnline(games = []) {
    if (this.online || !this.#socket) return;
    this.online = true;
    this.#hasLooked ||= !this.player.id;
    this.#retry.succeeded();
    this.#reason = null;
    this.#requests.resume(this.#socket.send);
    this.#emit("online", { games });
  }

  /** Every view is drawn for one player, so the page must start again when that one has gone. */
  #replace() {
    if (this.#stopped) return;
    this.stop();
    this.#emit("replaced", {});
  }

  /** @param {boolean} silent */
  #closed(silent) {
    this.#requests.pause();
    this.#socket = null;
    this.online = false;
    if (this.#stopped) return;
    this.#emit("offline", { reason: this.#reason, silent });
    this.#retry.later();
  }
}

/**
 * Whether it has an id and its lists. A game's state is kept, so a broken one would fail again in
 * every view that lists games. Any other event can fail only the listener that gets it.
 * @param {GameEvent} event
 */
function isReadableGame({ game, seats, rows, legal, history, regions, rematch }) {
  const lists = [seats, rows, legal, history, regions, rematch];
  return typeof game === "string" && lists.every(Array.isArray);
}
