// The simulator's end of its Python programs. crates/web/src/worker/python.rs calls it.
//
// It remembers all that each program has been told and has answered. So a stretch that is played
// again needs no Python. Once a program is told something new about its past, it is started afresh
// and catches up on the rest, which is how a run can be rewound and changed.

{
  /** A program stops itself sooner, and says where. It cannot in a loop of C. */
  const PATIENCE_MS = 8000;
  const MOST_REMEMBERED = 200e6;
  /** More than the engine accepts, so it refuses a request that has been cut to this. */
  const LONGEST_REQUEST = 8 << 20;

  /** All that has passed between the simulator and one robot's program. */
  class Conversation {
    /** @type {string[]} */
    messages = [];
    /** @type {string[]} */
    requests = [];
    /** The loan in whose sandbox the program has heard all those messages. */
    loan = 0;
    /** Of the message that has not been answered yet. */
    ticket = 0;
    /** The milliseconds that its answers have taken, which catching up may take again. */
    spent = 0;
    isCatchingUp = false;
    size = 0;

    /** @param {number} length */
    cut(length) {
      this.messages.length = this.requests.length = length;
      this.size = [...this.messages, ...this.requests].reduce((sum, it) => sum + it.length, 0);
      [this.loan, this.ticket, this.spent] = [0, 0, length && this.spent];
    }

    /** @param {string} request */
    answer(request) {
      this.requests.push(request);
      this.size += request.length;
      this.ticket = 0;
    }

    /** @param {string} reason */
    fail(reason) {
      const line = Number(/^{"line":(\d{1,9}),/.exec(this.requests.at(-1) ?? "")?.[1] ?? 1);
      this.answer(JSON.stringify({ line, calls: [], then: { fail: reason } }));
    }
  }

  /** The robots that run one program, and the sandbox that they share. */
  class Group {
    /** @type {Map<number, Conversation>} */
    robots = new Map();
    loan = 0;
    /** @type {MessagePort | undefined} */
    #port;
    #isReady = false;
    #timer = 0;
    #lastHeard = 0;
    #lastRequest = "";

    /**
     * @param {Link} link
     * @param {string} source
     * @param {boolean} mayReuse
     */
    constructor(link, source, mayReuse) {
      this.link = link;
      this.source = source;
      this.mayReuse = mayReuse;
      this.#borrow();
    }

    /**
     * @param {number} robot
     * @param {Conversation} conversation
     */
    send(robot, conversation) {
      if (!this.#port) this.#borrow();
      if (this.#waiting().length === 0) this.#lastHeard = performance.now();
      const { messages } = conversation;
      conversation.isCatchingUp = conversation.loan !== this.loan;
      const news = conversation.isCatchingUp ? { messages } : { message: messages.at(-1) };
      conversation.ticket = ++this.link.count;
      this.#port?.postMessage({ robot, ticket: conversation.ticket, ...news });
      conversation.loan = this.loan;
      this.#watch();
    }

    /** The page has handed the sandbox its port, so its programs' time begins to count. */
    begin() {
      [this.#isReady, this.#lastHeard] = [true, performance.now()];
      this.#watch();
    }

    /** @param {string} reason */
    fail(reason) {
      this.#waiting().forEach((conversation) => conversation.fail(reason));
      this.giveBack(false);
      this.link.wake();
    }

    /** @param {boolean} wasStuck */
    giveBack(wasStuck) {
      clearTimeout(this.#timer);
      this.#port?.close();
      this.#port = undefined;
      this.link.page.postMessage({ loan: this.loan, wasStuck });
    }

    #borrow() {
      const { port1, port2 } = new MessageChannel();
      [this.#port, this.#isReady, this.loan] = [port1, false, ++this.link.count];
      port1.onmessage = ({ data }) => this.#hear(data ?? {});
      const [{ loan, mayReuse }, needsNumpy] = [this, this.source.includes("numpy")];
      this.link.page.postMessage({ loan, mayReuse, needsNumpy, port: port2 }, [port2]);
    }

    /** @param {Record<string, unknown>} news From the sandbox, and so not to be trusted. */
    #hear({ isStuck, robot, ticket, request }) {
      if (isStuck) return this.#giveUp(this.#lastRequest.includes('"then":{"fail":'));
      const conversation = typeof robot === "number" ? this.robots.get(robot) : undefined;
      if (!conversation?.ticket || conversation.ticket !== ticket) return;
      this.#lastRequest = typeof request === "string" ? request.slice(0, LONGEST_REQUEST) : "";
      conversation.answer(this.#lastRequest);
      conversation.spent += performance.now() - this.#lastHeard;
      this.#lastHeard = performance.now();
      this.#watch();
      if (this.#waiting().length === 0) this.link.wake();
    }

    #watch() {
      clearTimeout(this.#timer);
      const waiting = this.#waiting();
      if (!this.#isReady || waiting.length === 0) return;
      const catchingUp = Math.max(...waiting.map((it) => (it.isCatchingUp ? it.spent : 0)));
      this.#timer = setTimeout(() => this.#giveUp(false), PATIENCE_MS + catchingUp);
    }

    /** @param {boolean} hasSaidWhy Then that holds for the robots that waited behind it too. */
    #giveUp(hasSaidWhy) {
      for (const conversation of this.#waiting()) {
        if (hasSaidWhy) conversation.answer(this.#lastRequest);
        else conversation.fail("after this line it ran for too long without waiting, or crashed");
      }
      this.giveBack(true);
      this.link.wake();
    }

    #waiting() {
      return [...this.robots.values()].filter((conversation) => conversation.ticket);
    }
  }

  class Link {
    /** @type {Map<number, Group>} By the id of its first robot. */
    #groups = new Map();
    /** @type {Map<number, Group>} */
    #groupOf = new Map();
    /** Numbers the loans and the tickets. */
    count = 0;
    /** Why no sandbox can be had at all. */
    #failure = "";

    /** @param {() => void} wake Is called when the answers that were waited for have come. */
    constructor(wake) {
      const { port1, port2 } = new MessageChannel();
      this.page = port1;
      this.wake = wake;
      port1.onmessage = ({ data: { loan, failure } }) => {
        if (!loan) this.#failure = failure;
        const groups = [...this.#groups.values()].filter((it) => !loan || it.loan === loan);
        groups.forEach((group) => (failure ? group.fail(failure) : group.begin()));
      };
      postMessage(port2, { transfer: [port2] });
    }

    /**
     * Gets a sandbox ready for a group. It keeps the one that it has only for the same program.
     * @param {number} first
     * @param {number} robots
     * @param {string} source
     * @param {boolean} mayReuse
     */
    prepare(first, robots, source, mayReuse) {
      let group = this.#groups.get(first);
      if (group?.source !== source) {
        group?.giveBack(false);
        this.#groups.set(first, (group = new Group(this, source, mayReuse)));
      }
      group.robots.clear();
      for (let robot = first; robot < first + robots; robot++) {
        group.robots.set(robot, new Conversation());
        this.#groupOf.set(robot, group);
      }
    }

    /**
     * A program's answer to its message of this number, once there is one.
     * @param {number} robot
     * @param {number} number
     * @param {string} message
     */
    exchange(robot, number, message) {
      const group = this.#groupOf.get(robot);
      const conversation = group?.robots.get(robot);
      if (group && conversation && conversation.messages[number] !== message) {
        if (number < conversation.messages.length) conversation.cut(number);
        conversation.messages.push(message);
        conversation.size += message.length;
        if (this.#failure) {
          conversation.fail(this.#failure);
        } else if (conversation.size * group.robots.size > MOST_REMEMBERED) {
          conversation.fail("the page can remember no more of this run; run it from pip");
        } else {
          group.send(robot, conversation);
        }
      }
      return conversation?.requests[number];
    }
  }

  Object.assign(self, { openPython: (/** @type {() => void} */ wake) => new Link(wake) });
}
