/** Takes the user, password, query and fragment out of each URL in a text. Any of them may be a credential. */
export function hideSecrets(text: string): string {
  return text.replace(/:\/\/(?:[^\s/?#]*@)?([^\s?#]*)\S*/g, "://$1");
}
