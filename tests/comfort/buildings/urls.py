from foundation.access.permissions import Permission
from tests.url_walk import ANYONE, Url


def declare(organisation):
    building = organisation.buildings.create(name="Hall", timezone="UTC")
    org, key = {"org": organisation.slug}, {"key": building.key}
    zone = {"zone": building.zones.create(name="Studio").key}
    upload = {"number": building.uploads.create(name="log.csv", stage="checked").pk}
    token = {"number": building.tokens.create(name="Sensors", digest=building.key).pk}

    def staff(names, kwargs, method="get"):
        who = Permission.MANAGE_BUILDINGS
        return [Url(f"comfort:{name}", who, org | kwargs, method) for name in names.split()]

    return [
        *staff("buildings new_building", {}),
        *staff("overview edit_building delete_building zones posters readings sensors", key),
        *staff("languages", key),
        *staff("edit_zone delete_zone", key | zone),
        *staff("upload", key | upload),
        *staff("store_upload check_upload withdraw_upload", key | upload, "post"),
        *staff("revoke_token", key | token, "post"),
        # Being signed in is no use here: only a token is.
        *(
            Url(f"comfort:api_{n}", ANYONE, key, status=401)
            for n in ("zones", "readings", "schedule")
        ),
    ]
