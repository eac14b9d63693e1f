/** Gives a list that gains the members of each event. */
export function listen(crowd, name) {
  const heard = [];
  crowd.on(name, (members) => heard.push([...members]));
  return heard;
}
