import {
  createTransport,
  type SubscriptionClient,
  type Transport,
  type TransportRequest,
  type TransportResponse,
} from "@graphiql/toolkit";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { createSocket, ENDPOINT } from "../shared/endpoint.js";
import { authorizationHeader } from "../shared/key.js";

const FORBIDDEN = 4403;

type Listener = (request: TransportRequest, response: TransportResponse) => void;

/** Sends the key with every request. An `Authorization` in a tab's own headers takes its place, on a WebSocket too. */
export function connect(key: string, onResponse: Listener): Transport {
  const headers = authorizationHeader(key);
  return {
    url: ENDPOINT,
    method: "POST",
    supportedMethods: ["POST"],
    send(request) {
      let authorization: string | undefined;
      try {
        authorization = new Headers(request.headers).get("authorization") ?? headers.authorization;
      } catch {
        return Promise.resolve(
          failure("The request was not sent, because a name or value under Headers is not valid in HTTP."),
        );
      }
      const answer = createTransport({
        url: ENDPOINT,
        headers,
        supportedMethods: ["POST"],
        enableIncrementalDelivery: false,
        subscriptionClient: subscribeWith(authorization),
      }).send(request);
      if (!(answer instanceof Promise)) return answer;
      answer.then(
        (response) => onResponse(request, response),
        () => undefined,
      );
      return answer.catch(() => failure("The service did not answer. Check that it is running, then try again."));
    },
  };
}

/** GraphiQL shows a thrown error with its stack trace, so a failure is given to it as a response. */
function failure(message: string): TransportResponse {
  return { ok: false, body: { errors: [new GraphQLError(message)] }, timing: { totalMs: 0 }, size: {} };
}

function subscribeWith(authorization: string | undefined): SubscriptionClient {
  return {
    iterate(request) {
      const results = createSocket(authorization).iterate<Record<string, unknown>, Record<string, unknown>>(request);
      return {
        next: () => results.next().catch((reason: unknown) => ({ value: { errors: explain(reason) } })),
        return: async () => (await results.return?.()) ?? { done: true, value: undefined },
        [Symbol.asyncIterator]() {
          return this;
        },
      };
    },
  };
}

/** graphql-ws throws either GraphQL's errors or the socket's own event, which would be shown as `{ isTrusted: true }`. */
function explain(reason: unknown): GraphQLFormattedError[] {
  if (Array.isArray(reason)) return reason as GraphQLFormattedError[];
  if (reason instanceof CloseEvent && reason.code === FORBIDDEN) {
    const message = "The service needs a valid API key. Enter one at the top of the page.";
    return [{ message, extensions: { code: "UNAUTHENTICATED" } }];
  }
  return [{ message: "The connection to the service was lost. Run the subscription again." }];
}
