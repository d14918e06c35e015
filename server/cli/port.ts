import { InputError } from './input-error';
import { wholeNumber } from './whole-number';

export const parsePort = wholeNumber(0, 65_535);

/** A failure to listen is the user's to mend. Any other error is given back as it is. */
export function listenFailure(error: NodeJS.ErrnoException, host: string, port: number): Error {
  if (error.syscall !== 'listen' && error.syscall !== 'getaddrinfo') return error;
  if (error.code === 'EADDRINUSE')
    return new InputError(`Port ${port} is in use. Choose another with --port.`);
  const flag = error.code === 'EACCES' ? '--port' : '--host';
  return new InputError(`Cannot listen on ${host}, port ${port} (${error.code}). Check ${flag}.`);
}
