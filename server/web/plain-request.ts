import { IncomingMessage } from 'node:http';

/**
 * Java's HttpClient and `curl --http2` offer an upgrade to HTTP/2 with an ordinary request. Node would hand that
 * to whoever listens for WebSockets, and it would never be answered. This request declines the offer.
 */
export class PlainRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade !== 'h2c';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}
