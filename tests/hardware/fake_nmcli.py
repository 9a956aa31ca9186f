"""A stand-in for nmcli. Its radio, its profiles and the networks in range are a JSON file beside it."""

import json
import sys


def fail(status, message):
    print(f"Error: {message}", file=sys.stderr)
    return status


def activate(world, uuid):
    profile, world["active"] = world["profiles"][uuid], None
    if profile.get("wifi.mode") != "ap":
        if profile["wifi.ssid"] not in world["in_range"]:
            return fail(4, "Connection activation failed: The Wi-Fi network could not be found")
        if world["in_range"][profile["wifi.ssid"]] != profile.get("wifi-sec.psk", ""):
            return fail(4, "Connection activation failed: Secrets were required, but not provided")
    world["active"] = uuid
    return 0


def about_devices(world, words):
    active = world["profiles"].get(world["active"], {})
    match words:
        case ["GENERAL.STATE,GENERAL.CONNECTION", "device", "show", "wlan0"]:
            print(
                "100 (connected)" if active else world["idle_state"],
                active.get("connection.id", ""),
                sep="\n",
            )
        case ["TYPE,STATE", "device", "status"]:
            print(
                f"ethernet:{world.get('cable', 'unavailable')}", "loopback:connected (externally)", sep="\n"
            )
        case [_, "device", "show", name]:
            return fail(10, f"Device '{name}' not found.")
        case ["SSID", "device", "wifi", "list", "ifname", "wlan0"]:
            print(*([] if active.get("wifi.mode") == "ap" else world["in_range"]), "", sep="\n")
        case _:
            return fail(2, f"argument not understood: {words}")
    return 0


def answer(world, words):
    profiles = world["profiles"]
    match words:
        case ["-g", "UUID,NAME", "connection", "show"]:
            print(*(f"{uuid}:{profile['connection.id']}" for uuid, profile in profiles.items()), sep="\n")
        case ["-g", "802-11-wireless.ssid", "connection", "show", "id", title]:
            print(*(p["wifi.ssid"] for p in profiles.values() if p["connection.id"] == title), sep="\n")
        case ["connection", "add", "type", "wifi", *pairs]:
            profile = dict(zip(pairs[::2], pairs[1::2], strict=True))
            world["made"] = world.get("made", 0) + 1
            profiles[uuid := f"00000000-0000-4000-8000-{world['made']:012x}"] = profile
            print(f"Connection '{profile['connection.id']}' ({uuid}) successfully added.")
        case ["connection", "modify", "uuid", uuid, key, value]:
            profiles[uuid][key] = value
        case ["connection", "delete", "uuid", uuid]:
            del profiles[uuid]
        case ["--wait", _, "connection", "up", "uuid", uuid]:
            return activate(world, uuid)
        case _:
            return about_devices(world, words[1:])
    return 0


if __name__ == "__main__":
    with open(f"{sys.argv[0]}.json", "r+") as file:  # noqa: PTH123 (pathlib would slow each call)
        world = json.load(file)
        status = answer(world, sys.argv[3:]) if sys.argv[1:3] == ["--escape", "no"] else 2
        file.seek(0)
        file.truncate()
        json.dump(world, file)
    sys.exit(status)
