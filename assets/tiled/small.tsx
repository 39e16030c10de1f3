<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="small" tilewidth="52" tileheight="70" tilecount="28" columns="4">
 <tileoffset x="-4" y="22" />
 <image source="small.png" width="208" height="490" />
</tileset>
