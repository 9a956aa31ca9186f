"""Runs one boot's trials, and prints their results on the serial port for tools/try_boot.sh."""

import os
import traceback

from tools.boot import drivers, guest, radios, service, sound

TRIALS = {
    "first": (
        radios.set_up,
        service.starts_at_boot,
        service.is_in_its_sandbox,
        drivers.doctor_reports,
        sound.hears_a_call,
        drivers.camera_comes_and_goes,
        drivers.display_shows_the_doctors_test,
        radios.hotspot_takes_a_phone,
        radios.wrong_password_goes_back,
        radios.joins_the_inn,
        service.restarts_after_a_kill,
        service.restarts_after_a_hang,
        service.log_has_no_traceback,
        service.play_until_the_plug_is_pulled,
    ),
    "second": (
        radios.set_up,
        service.starts_at_boot,
        service.kept_every_answered_move,
        radios.rejoins_the_inn,
        service.log_has_no_traceback,
        service.switches_off,
    ),
}

for trial in TRIALS[os.environ["TRIAL"]]:
    try:
        if shown := trial():
            print(f"PASSED: {shown}")
    except Exception as error:
        print(f"FAILED: {trial.__name__}: {error!r}\n{traceback.format_exc()}")
        print(guest.run("journalctl", "--boot", "--lines=40"))
