/** Every message is one transfer of this amount. */
export const TRANSFER_EUR = 100;
